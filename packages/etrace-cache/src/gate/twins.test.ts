import { parseDiff } from "@revtrace/core";
import { createTwins } from "@revtrace/testkit/internal";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { PRReviewETraceStore, renderHint, signatureOf } from "../index.ts";
import { CLEAN, patch } from "../patches.fixture.ts";

const name = fc.constantFrom("requests", "lodash", "cobra", "serde", "checkout");
const statement = fc
  .tuple(name, fc.nat(999))
  .chain(([word, number]) =>
    fc.constantFrom(
      `    if user.role == "${word}" and retries < ${number}:`,
      `    assert ${word}.size <= ${number}`,
      `    client = connect("10.0.${number % 256}.1")`,
      `    fetch("https://${word}.example.com/v1.${number}.0/data")`,
      `    import ${word}`,
      `    total += ${number}`,
    ),
  );
const declaration = fc.constantFrom(
  ["requirements.txt", (word, version) => `${word}==${version}`],
  ["package.json", (word, version) => `    "${word}": "^${version}",`],
  ["go.mod", (word, version) => `\texample.com/${word} v${version}`],
  ["Cargo.toml", (word, version) => `${word} = "${version}"`],
  ["Dockerfile", (word, version, hex) => `FROM ${word}:${version}@sha256:${hex.repeat(64)}`],
  [
    ".github/workflows/ci.yml",
    (word, version, hex) => `  - uses: org/${word}@${hex.repeat(40)} # v${version}`,
  ],
);

/** Three bumps in a row, with or without the same code beside each. */
const history = fc
  .record({
    kind: declaration,
    names: fc.uniqueArray(name, { minLength: 1, maxLength: 3 }),
    major: fc.integer({ min: 1, max: 20 }),
    stride: fc.integer({ min: 1, max: 6 }),
    code: fc.option(fc.array(statement, { minLength: 1, maxLength: 6 }), { freq: 2 }),
  })
  .map(({ kind: [path, write], names, major, stride, code }) =>
    [1, 2, 3].map((step) => {
      const side = (marker, at) =>
        names.map((word) => marker + write(word, `${major}.${1 + at * stride}.2`, "cdef"[at]));
      const source =
        code && patch("app.py", [" def run(user):", ...code.map((line) => `+${line}`)]);
      return patch(path, [...side("-", step - 1), ...side("+", step)]) + (source ?? "");
    }),
  );

it("gives no one-edit twin of a remembered change a skeleton, or the same digest", async () => {
  const kinds = new Set();
  let count = 0;
  const digestsOf = (diff) => parseDiff(diff).files.map((file) => signatureOf(file).digest);
  await fc.assert(
    fc.asyncProperty(history, fc.nat(), async ([first, second, third], seed) => {
      const store = new PRReviewETraceStore({ threshold: 0 });
      await store.store({ prSignature: first, review: CLEAN });
      await store.store({
        prSignature: second,
        review: CLEAN,
        tier: seed % 2 ? "skeleton" : "miss",
      });
      // A gate that refused everything would pass the rest.
      expect((await store.recall({ prSignature: third })).tier).toBe("skeleton");

      for (const twin of createTwins(second, { seed })) {
        kinds.add(twin.kind);
        count++;
        expect(parseDiff(twin.diff).warnings).toEqual([]);
        expect(digestsOf(twin.diff)).not.toEqual(digestsOf(second));
        const decision = await store.recall({ prSignature: twin.diff });
        expect(decision, twin.diff).toMatchObject({ tier: "pattern", residual: { kind: "code" } });

        const lenient = renderHint(await store.recall({ prSignature: twin.diff, strict: false }));
        const listed = twin.editedLines.filter((line) => lenient.includes(line));
        expect(listed.length > 0 || twin.kind === "dropped_guard", twin.diff).toBe(true);
      }
    }),
    { seed: 4, numRuns: 120 },
  );
  expect(count).toBeGreaterThan(500);
  expect(kinds.size).toBe(14);
});
