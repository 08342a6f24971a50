import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { addedFile, Conversation, cleared, findingAt, reportOf } from "./review.fixture.ts";

const PARTS = [
  ...["\n", "\r\n", " ", "word", "漢", "😀", "\ud800", "\u202e", "\x00", "*", "`", "\n```\n"],
  ...["@octo", "![x](https://x.invalid)", "\n::error::x", "##[error]", "<!--", "-->", "</details>"],
  ...["<!-- revtrace:summary v1 AAAA -->", "\n<!-- revtrace:finding v1 AAAA -->\n"],
];

/** Text that doesn't compress, so that the state grows too. */
const noise = (seed, outputLength) =>
  createHash("shake128", { outputLength }).update(String(seed)).digest("base64");

const text = fc
  .tuple(fc.array(fc.constantFrom(...PARTS), { maxLength: 6 }), fc.constantFrom(1, 1, 40, 3000))
  .map(([parts, times]) => parts.join("").repeat(times));

it("keeps every body within the limit, with its own marker readable and no command", async () => {
  const sizes = fc.record({
    findings: fc.constantFrom(1, 12, 150),
    noisy: fc.constantFrom(0, 900),
  });
  await fc.assert(
    fc.property(text, text, sizes, (short, long, { findings: length, noisy }) => {
      const path = `${short.slice(0, 300)}.txt`;
      const findings = Array.from({ length }, (_, at) =>
        findingAt(at + 1, {
          ...{ path, title: short, pattern: short, source: long, suggestion: long },
          explanation: noise(at, noisy) + long,
          ...(at % 2 === 1 && { evidence: noise(-at, noisy) + short }),
        }),
      );
      const file = { path, previousPath: long, additions: 1, deletions: 0, reason: long };
      const rest = {
        ...{ headline: long, summary: long, model: { provider: long, id: short } },
        ...{ reasons: Array(12).fill(long), warnings: Array(12).fill(short) },
        files: ["failed", "skipped"].flatMap((coverage) => Array(40).fill({ ...file, coverage })),
      };
      const pull = new Conversation([addedFile(path, length)]);
      const check = () => {
        for (const { body } of [...pull.general, ...pull.inline]) {
          expect(body.length).toBeLessThanOrEqual(65_536);
          expect(/^\s*::|##\[/m.exec(body)?.[0]).toBeUndefined();
        }
        expect(pull.posted.warnings).toEqual([]);
        expect(pull.posted.threads).toHaveLength(Math.min(length, 10));
      };

      pull.push("a", reportOf(findings, rest));
      check();
      const { open } = pull.posted;
      const forgotten = /^(\d+) findings? can't be followed/m.exec(pull.summary)?.[1] ?? 0;
      expect(open.length + Number(forgotten)).toBe(length);

      pull.push("b", reportOf([], { ...rest, earlier: open.map(({ id }) => cleared(id, long)) }));
      check();
      expect(pull.posted.open).toEqual([]);
    }),
    { seed: 6, numRuns: 40 },
  );
});
