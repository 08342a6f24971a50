import { holdsMask } from "@revtrace/core/internal";

const FENCED = /^\s*`{3,}[^`\n]*\n([\s\S]*?)\r?\n[ \t]*`{3,}\s*$/;

/** A suggestion that is safe to put in place of the evidence as it stands, or null. */
export function usableSuggestion(suggestion: string | null, evidence: string): string | null {
  const code = (suggestion ?? "").replace(FENCED, "$1").trimEnd();
  // A mask would overwrite the credential that it stands for.
  if (code === "" || holdsMask(code)) return null;
  const indented = restoreIndent(code, evidence);
  return indented === evidence.trimEnd() ? null : indented;
}

/** Models often drop indentation, or write a file's tabs as spaces. */
function restoreIndent(code: string, evidence: string): string | null {
  const [wanted, given] = [findIndent(evidence), findIndent(code)];
  const onlyReindents = code.trim() === evidence.trim();
  const lostTabs = wanted.startsWith("\t") && given.startsWith(" ") && !onlyReindents;
  if (!lostTabs && (wanted === "" || given !== "")) return code;
  // With several lines, there is no telling which ones lost it.
  return code.trim().includes("\n") ? null : wanted + code.trim();
}

/** Of the first line that isn't blank. */
function findIndent(text: string): string {
  const blank = text.slice(0, text.length - text.trimStart().length);
  return blank.slice(blank.lastIndexOf("\n") + 1);
}
