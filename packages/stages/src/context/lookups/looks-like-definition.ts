const LONGEST_LINE = 300;

const KEYWORDS =
  `def defp defmacro defmodule fn fun func function sub proc procedure class struct enum
  union trait interface protocol actor object record module namespace type typealias newtype data const
  let var val local define macro_rules! message service rpc table view exists`.split(/\s+/);

/** What may stand before a keyword or a return type: words, and no operator or open call. */
const MODIFIERS = /^\s*#?\s*(?:[@\w]+(?:\([\w ]*\))?\s+)*$/;
/** Type parameters, a receiver or an owner, between the keyword and the name. */
const KEYWORD_LAST = new RegExp(
  String.raw`\b(?:${KEYWORDS.join("|")})\*?\s+(?:mut\s+)?(?:<.*>\s*|\(.*\)\s*)?(?:\w+[.:])*[*&$"]?$`,
  "i",
);
/** In C's family `struct Name value` and `const Name& value` only use the name, as does `struct Name;`. */
const VARIABLE_NEXT =
  /^(?:\s*[*&]|\s+(?!(?:extends|implements|with|where|struct|interface|func|do|as|is)\b)\w+\s*[;,=)[(])/i;
const STARTS_A_USE =
  /^\s*(?:import|from|use|using|return|new|await|yield|throw|raise|else|if|elif|unless|while|for|case|when|not|assert|go|defer|delete|echo|print|puts|try)\b/;
const COMMENT = /^\s*(?:\/[/*]|\*|#\s(?!\s*define\s)|--)/;
const RETURN_TYPE = /^\s*[A-Za-z_][\w:<>,.?*&[\] \t]*(?:[\w>?\]]\s+|[*&]\s*|::)$/;

/** For languages with no parser: whether the line, by its look, defines the name. */
export function looksLikeDefinition(line: string, name: string): boolean {
  if (line.length > LONGEST_LINE || COMMENT.test(line) || STARTS_A_USE.test(line)) return false;
  for (let at = line.indexOf(name); at >= 0; at = line.indexOf(name, at + 1)) {
    const [before, after] = [line.slice(0, at), line.slice(at + name.length)];
    if (!/\w$/.test(before) && !/^\w/.test(after) && defines(before, name, after)) return true;
  }
  return false;
}

function defines(before: string, name: string, after: string): boolean {
  const keyword = KEYWORD_LAST.exec(before);
  if (keyword && /^(?:struct|class)\b/.test(before.trim()) && after.startsWith(";")) return false;
  if (keyword) return MODIFIERS.test(before.slice(0, keyword.index)) && !VARIABLE_NEXT.test(after);
  const isAssigned = /^\s*(?::[^=]*)?[?:]?=(?![=>~])/.test(after);
  const isConstant = /^[A-Z][A-Z\d_]+$/.test(name);
  if (isAssigned) return before === "" || (isConstant && /^[\w\s<>[\]*]*$/.test(before));
  // A shell's function, or a signature in Haskell.
  if (before.trim() === "") return /^\s*\(\)\s*\{\s*$|^ :: /.test(after);
  // A call or a prototype ends its statement, and a call through a class has no type before it.
  const isSignature = /^\s*(?:<.*>)?\(/.test(after) && !/;\s*$/.test(after);
  return isSignature && RETURN_TYPE.test(before) && /\S[\s*&]/.test(before);
}
