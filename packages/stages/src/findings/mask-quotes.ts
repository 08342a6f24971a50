import type { FileDiff, Site } from "@revtrace/core";
import { isMasked } from "@revtrace/secrets";
import { normalise } from "../change/quote.ts";
import { withSecretLines } from "./dismissals/site.ts";

interface Quote {
  evidence: string;
  site?: Site | undefined;
}

/**
 * An earlier finding or a dismissal may quote in clear a line that this run masks. It gets the same
 * masks, so that it still finds its code. `masked` is `unmasked`, file by file and line by line.
 */
export function createQuoteMasker(
  unmasked: readonly FileDiff[],
  masked: readonly FileDiff[],
): <T extends Quote>(quote: T) => T {
  const masks = new Map<string, string>();
  for (const [at, file] of unmasked.entries()) {
    if (file === masked[at]) continue;
    const shown = masked[at]?.hunks.flatMap(({ lines }) => lines) ?? [];
    for (const [index, { text }] of file.hunks.flatMap(({ lines }) => lines).entries()) {
      const mask = shown[index]?.text ?? text;
      if (mask !== text) masks.set(normalise(text), mask);
    }
  }
  return (quote) => {
    const lines = quote.evidence.split("\n");
    const secretLines = lines.filter((line) => masks.has(normalise(line)));
    if (secretLines.length === 0) return quote;
    const evidence = lines.map((line) => masks.get(normalise(line)) ?? line).join("\n");
    if (!quote.site || isMasked(quote.evidence)) return { ...quote, evidence };
    return { ...quote, evidence, site: withSecretLines(quote.site, secretLines) };
  };
}
