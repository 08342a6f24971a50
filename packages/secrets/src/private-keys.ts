import type { Origin } from "./origin.ts";
import type { Secret } from "./secret.ts";

export const PRIVATE_KEY = "private_key";

/** A run of base64, or an escape such as `\n`, whose letter is not part of the run after it. */
const WORD = /\\[nr]|[A-Za-z\d/][A-Za-z\d+/]*={0,2}/g;
/** What stands between a key's lines in a file, a string, a comment or a diff. */
const GLUE = String.raw`(?:[\s"'\x60+,.#*>-]|\\{1,2}[nr]|\\(?=\s)|//(?=\s)|\bb(?=["'])){0,120}`;
const MARKER = "[A-Z\\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
const HEADERS = String.raw`(?:${GLUE}(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,100}(?=[\n\\])){0,3}`;

const ONLY_GLUE = new RegExp(`^${GLUE}$`);
const OPENING = new RegExp(`-----BEGIN ${MARKER}${HEADERS}${GLUE}$`);
// The last line is shorter than the rest, and PGP puts a checksum after it.
const CLOSING = new RegExp(
  String.raw`^${GLUE}(?:(?<![A-Za-z\d/\\](?<!\\[nr]))(?<last>[A-Za-z\d/][A-Za-z\d+/]{0,39}={0,2})${GLUE})?(?:=[A-Za-z\d+/]{4}${GLUE})?-----END ${MARKER}`,
  "d",
);
const MIN_LINE_LENGTH = 40;
const REACH = 400;

/**
 * Finds the base64 bodies of private keys. The markers only vouch for a body next to them, and
 * are never masked, so nothing else can hide between a pair. One marker is enough, or none in a
 * key file, since a hunk may show only part of a key.
 */
export function* findPrivateKeys(text: string, origin: Origin): Generator<Secret> {
  const insideKeyFile = origin.keyFile && !text.includes("-----");
  if (!insideKeyFile && !text.includes("PRIVATE KEY")) return;
  for (const { start, end } of base64Blocks(text)) {
    const opened = OPENING.test(text.slice(Math.max(0, start - REACH), start));
    const closing = CLOSING.exec(text.slice(end, end + REACH));
    if (!opened && !closing && !insideKeyFile) continue;
    const lastLine = /[A-Z\d=]/.test(closing?.groups?.last ?? "")
      ? closing?.indices?.groups?.last
      : undefined;
    yield {
      kind: PRIVATE_KEY,
      label: "Private key",
      start,
      end: end + (lastLine?.[1] ?? 0),
      confidence: origin.illustrative || insideKeyFile ? "possible" : "certain",
    };
  }
}

/** Masks each line of a key by itself, which keeps the line ends and the quotes between them. */
export function maskKeyLines(key: string, mask: string): string {
  return key.replace(WORD, (word) => (/^(?:\\[nr]|\/\/|b)$/.test(word) ? word : mask));
}

function base64Blocks(text: string): { start: number; end: number }[] {
  const blocks: { start: number; end: number }[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!isKeyLine(word)) continue;
    const open = blocks.at(-1);
    if (open && ONLY_GLUE.test(text.slice(open.end, index))) open.end = index + word.length;
    else blocks.push({ start: index, end: index + word.length });
  }
  return blocks;
}

/** A key's base64 has many capitals, unlike a path or an expression in the same alphabet. */
function isKeyLine(word: string): boolean {
  return word.length >= MIN_LINE_LENGTH && word.replace(/[^A-Z]/g, "").length >= word.length / 8;
}
