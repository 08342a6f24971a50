import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fence } from "./fence.ts";

test("plain text gets an ordinary fence", () => {
  expect(fence("diff", "+a")).toBe("```diff\n+a\n```");
});

test("no text holds the bar that closes its fence", async () => {
  const text = fc.array(fc.constantFrom("`", "```", "\n", "a")).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(text, (inner) => {
      const bar = fence("text", inner).split("\n").at(-1) ?? "";
      expect(inner).not.toContain(bar);
    }),
    { seed: 1 },
  );
});
