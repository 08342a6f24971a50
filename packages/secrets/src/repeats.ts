import type { Secret } from "./secret.ts";
import { looksReal, MAX_VALUE_LENGTH, readsAsWords } from "./values.ts";

/** A whole string only: anywhere else the same letters could be a name, and masking hide code. */
const QUOTED_WORD = new RegExp(
  String.raw`(?<=["'])[^\s"'\x60\\]{8,${MAX_VALUE_LENGTH}}(?=["'])`,
  "g",
);

/** The strings that hold a credential known from `source` again, where no name gives it away. */
export function* findRepeats(
  text: string,
  known: readonly Secret[],
  source = text,
): Generator<Secret> {
  const byValue = new Map(
    known
      .map((secret) => [source.slice(secret.start, secret.end), secret] as const)
      .filter(([value]) => looksReal(value) && !readsAsWords(value)),
  );
  if (byValue.size === 0) return;
  for (const { 0: word, index } of text.matchAll(QUOTED_WORD)) {
    const secret = byValue.get(word);
    // The first is the one to report.
    if (secret) yield { ...secret, start: index, end: index + word.length, confidence: "possible" };
  }
}
