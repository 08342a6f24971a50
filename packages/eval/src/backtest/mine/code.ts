// Tells the code that can hold a shipped bug from all that only goes along with it.
import { isKnownBinary } from "@revtrace/core";
import { findInstallFolder, isLockfile, isTestPath } from "@revtrace/core/internal";
import type { HunkLines } from "@revtrace/workspace/internal";

const MADE_FOLDER = /(?:^|\/)(?:\.[^/]+|generated|__snapshots__|__mocks__)\//;
const SIDE_FOLDER =
  /(?:^|\/)(?:docs?|documentation|examples?|samples?|bench(?:es|marks?)?|changelog|vendor|third[-_]party|dist)\//i;
/** Below one of these, a folder such as `example` or `vendor` is the product's own. */
const SOURCE_ROOT = /(?<=^|\/)(?:src|lib|app)\//;
const PROSE_OR_DATA =
  /\.(?:mdx?|markdown|rst|adoc|txt|po|pot|svg|csv|snap|map|lock|sum|mod|neon|patch|min\.\w+|pb\.\w+|d\.ts)$|(?:^|\/)(?:\.[^/]*|[A-Z_-]+|ChangeLog|package\.json|composer\.json|Cargo\.toml|pyproject\.toml)$|(?:^|\/)test-[^/]+$/;

export function isCodePath(path: string): boolean {
  if (isTestPath(path) || isLockfile(path) || isKnownBinary(path) || findInstallFolder(path))
    return false;
  const [aboveSource = ""] = path.split(SOURCE_ROOT, 1);
  return !MADE_FOLDER.test(path) && !SIDE_FOLDER.test(aboveSource) && !PROSE_OR_DATA.test(path);
}

/** Settings can be wrong too, but most fixes to them are a matter of taste or of upkeep. */
export function isSettingsPath(path: string): boolean {
  return /\.(?:json[c5]?|ya?ml|toml|xml|ini|cfg|properties|resx|csproj|scm|nix)$/.test(path);
}

const COMMENT = /^(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:[\s#]|$)|--\s|<!--|"""|''')/;
const IMPORT =
  /^(?:import[\s{]|import \($|from \S+ import |(?:pub\S* )?use [\w\\:]|(?:global )?using (?:static )?[\w.]+(?: = [\w.]+)?;|#\s*include\b|require(?:_relative|_once)? ['"]|package [\w.]+;?$|(?:const|let|var) [\w\s{},:]+= require\(|export (?:type )?[{*].* from ['"]|\} from ['"])/;
/** The start of a list of imports, or of the tests that Rust keeps in a source file. */
const OTHER_SECTION = /^(?:(?:import|from|(?:pub\S* )?use) .*[{(,]|mod tests? \{)\s*$/;
/** Longer lines are minified code, or data. */
const LONGEST_LINE = 1000;

/** For each line, whether it does something: no comment, import, test or lone bracket does. */
export function markCode({ section, lines }: HunkLines): boolean[] {
  let isAside = OTHER_SECTION.test(section);
  return lines.map(({ text }) => {
    if (text.length > LONGEST_LINE) return false;
    if (/^[A-Za-z})]/.test(text)) isAside = OTHER_SECTION.test(text);
    const code = text.trim();
    return (
      !isAside && /\w/.test(code) && code !== "end" && !COMMENT.test(code) && !IMPORT.test(code)
    );
  });
}

/** The text without what a formatter may change. */
export function stripLayout(text: string): string {
  return text.replace(/[\s,;]+/g, "").replaceAll("'", '"');
}

/** How a comment starts after code. In Python, `//` divides. */
export function findCommentStart(path: string): RegExp {
  return /\.(?:py|rb|sh|pl|exs?|ya?ml|toml)$/.test(path) ? / # / : / \/\/ /;
}
