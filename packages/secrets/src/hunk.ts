import type { SecretOptions } from "./secret.ts";
import { maskSecrets } from "./secrets.ts";

/** As much of a diff's hunk as masking needs. */
export interface MaskableHunk {
  /** The heading after the closing `@@`. */
  section: string;
  lines: { kind: "added" | "deleted" | "context"; text: string }[];
}

/** Git heads a hunk with an earlier line, and one from inside a key is no secret by its looks. */
const LINE_OF_A_KEY = /^(?:[A-Za-z\d+/]{40}|[A-Za-z\d+/]{16,}=*$|[A-Za-z\d+/]+=+$)/;

/** Masks a hunk's heading and lines. One with nothing to mask is returned as it came. */
export function maskHunk<Hunk extends MaskableHunk>(hunk: Hunk, options: SecretOptions = {}): Hunk {
  const section = LINE_OF_A_KEY.test(hunk.section) ? "" : maskSecrets(hunk.section, options);
  const masks = new Map<MaskableHunk["lines"][number], string>();
  for (const otherSide of ["added", "deleted"]) {
    // Each side as one text, since a private key spans lines.
    const side = hunk.lines.filter(({ kind }) => kind !== otherSide);
    const text = side.map((line) => line.text).join("\n");
    const masked = maskSecrets(text, options);
    if (masked === text) continue;
    const maskedTexts = masked.split("\n");
    for (const [index, line] of side.entries()) {
      if (maskedTexts[index] !== line.text) masks.set(line, maskedTexts[index] ?? "");
    }
  }
  if (masks.size === 0 && section === hunk.section) return hunk;
  const lines = hunk.lines.map((line) => ({ ...line, text: masks.get(line) ?? line.text }));
  return { ...hunk, section, lines };
}

/** Whether `text` holds a mask, and so can't be written back in place of the code. */
export function isMasked(text: string): boolean {
  return text.includes("[REDACTED:");
}
