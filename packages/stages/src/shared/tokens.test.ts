import * as fc from "fast-check";
import { estimateTokenCount } from "tokenx";
import { expect, test } from "vitest";
import { countTokens } from "./tokens.ts";

test("counts what tokenx counts", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary-ascii" }),
    fc.stringMatching(/^(?:[a-z]{1,17}|\d{1,8}|[(){};=]{1,14})$/),
    fc.constantFrom(" ", "\n", "\r\n", "\n  ", "größer", "日本語", "привет", "🎉"),
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(countTokens(pieces.join(""))).toBe(estimateTokenCount(pieces.join("")));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
