import { quotesMask } from "../masks.ts";

const FENCED = /^\s*`{3,}\w*\n([\s\S]*?)\n`{3,}\s*$/;

/** A suggestion that is safe to put in place of the evidence as it stands, or null. */
export function usableSuggestion(suggestion: string | null, evidence: string): string | null {
  const code = (suggestion ?? "").replace(FENCED, "$1").trimEnd();
  // A mask would overwrite the credential that it stands for.
  if (code === "" || quotesMask(code)) return null;
  const indent = /^[ \t]*/.exec(evidence)?.[0] ?? "";
  const lostIndent = indent !== "" && !/^\s/.test(code);
  // Models often drop indentation. With several lines, there is no telling which ones lost it.
  if (lostIndent && code.includes("\n")) return null;
  const indented = lostIndent ? indent + code : code;
  return indented === evidence.trimEnd() ? null : indented;
}
