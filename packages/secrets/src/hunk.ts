import { findRepeats } from "./repeats.ts";
import type { Secret, SecretOptions } from "./secret.ts";
import { findSecrets, maskFound } from "./secrets.ts";

/** As much of a diff's hunk as masking needs. */
export interface MaskableHunk {
  /** The heading after the closing `@@`. */
  section: string;
  lines: { kind: "added" | "deleted" | "context"; text: string }[];
}

interface Scan {
  text: string;
  secrets: Secret[];
}

/** Git heads a hunk with an earlier line, and one from inside a key is no secret by its looks. */
const LINE_OF_A_KEY = /^(?:[A-Za-z\d+/]{40}|[A-Za-z\d+/]{16,}=*$|[A-Za-z\d+/]+=+$)/;

/** Masks a hunk's heading and lines. One with nothing to mask is returned as it came. */
export function maskHunk<Hunk extends MaskableHunk>(hunk: Hunk, options: SecretOptions = {}): Hunk {
  const scan = (text: string): Scan => ({ text, secrets: findSecrets(text, options) });
  const heading = scan(hunk.section);
  // Each side as one text, since a private key spans lines.
  const sides = ["added", "deleted"].map((otherSide) => {
    const side = hunk.lines.filter(({ kind }) => kind !== otherSide);
    return { side, ...scan(side.map((line) => line.text).join("\n")) };
  });
  const section = LINE_OF_A_KEY.test(hunk.section) ? "" : maskWithRepeats(heading, sides);
  const masks = new Map<MaskableHunk["lines"][number], string>();
  for (const { side, ...own } of sides) {
    const masked = maskWithRepeats(own, [heading, ...sides]);
    if (masked === own.text) continue;
    const maskedTexts = masked.split("\n");
    for (const [index, line] of side.entries()) {
      if (maskedTexts[index] !== line.text) masks.set(line, maskedTexts[index] ?? "");
    }
  }
  if (masks.size === 0 && section === hunk.section) return hunk;
  const lines = hunk.lines.map((line) => ({ ...line, text: masks.get(line) ?? line.text }));
  return { ...hunk, section, lines };
}

/** A credential that the change moves may have the name that gives it away in only one text. */
function maskWithRepeats({ text, secrets }: Scan, others: readonly Scan[]): string {
  return others.reduce(
    (masked, other) => maskFound(masked, findRepeats(masked, other.secrets, other.text)),
    maskFound(text, secrets),
  );
}

/** Whether `text` holds a mask, and so can't be written back in place of the code. */
export function isMasked(text: string): boolean {
  return text.includes("[REDACTED:");
}
