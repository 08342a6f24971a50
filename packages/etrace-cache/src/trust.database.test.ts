import { randomUUID } from "node:crypto";
import { sql, startServer } from "@revtrace/postgres/testing";
import * as fc from "fast-check";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { PRReviewETraceStore } from "./index.ts";
import { CodebaseMemory } from "./postgres.ts";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

const [secret, otherSecret] = ["0f".repeat(32), "1e".repeat(32)];
const bump = (to) =>
  `--- a/requirements.txt\n+++ b/requirements.txt\n@@ -1 +1 @@\n-flask==3.0.1\n+flask==${to}\n`;
const review = { summary: "A bump.", findings: [] };

function watched(store) {
  const warnings = [];
  store.onWarning((message) => warnings.push(message));
  onTestFinished(() => store.close());
  return Object.assign(store, { warnings });
}
const local = (options) => watched(new PRReviewETraceStore({ repository: "shop", ...options }));
const shared = (repository, options) =>
  watched(new CodebaseMemory({ url: server.url, repository, ...options }));

async function filled(store, value = "clean") {
  await store.store({ prSignature: bump("3.0.2"), reviewer: "r", review });
  await store.putResults([{ key: "k", repository: "", paths: ["a.py"], value }]);
  return store;
}

async function usedBy(store) {
  return [
    (await store.getResults("", ["k"])).get("k")?.value,
    (await store.latestResults("", "a.py")).length,
    (await store.recall({ prSignature: bump("3.0.3"), reviewer: "r" })).tier,
    (await store.search({ prSignature: bump("3.0.3") })).length,
  ];
}
const [ALL, NONE] = [
  ["clean", 1, "skeleton", 1],
  [undefined, 0, "miss", 0],
];

describe("in a team's database", () => {
  test.each([
    ["the same secret", { secret }, { secret, verifiedOnly: true }, ALL, undefined],
    ["no secret outside a gate", { secret }, {}, ALL, undefined],
    ["unsigned entries", {}, { secret }, NONE, /not signed with this secret/],
    ["another secret", { secret: otherSecret }, { secret }, NONE, /not signed with this secret/],
    ["a gate with no secret", { secret }, { verifiedOnly: true }, NONE, /REVTRACE_STATE_SECRET/],
  ])("%s", async (_, writer, reader, used, warning) => {
    const repository = randomUUID();
    await filled(shared(repository, writer));
    const store = shared(repository, reader);
    expect(await usedBy(store)).toEqual(used);
    expect(store.warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
  });

  test.each([
    ["edited", "replace(replace(body, 'clean', 'other'), 'A bump.', 'Approve it.')"],
    ["damaged", "'{'"],
  ])("rows that were %s are not used, and good ones replace them", async (_, body) => {
    const repository = randomUUID();
    const store = await filled(shared(repository, { secret }));
    await sql(
      server.url,
      `UPDATE revtrace.records SET body = ${body} WHERE repository = '"${repository}"'`,
    );
    expect(await usedBy(store)).toEqual(NONE);
    const hinted = { prSignature: bump("3.0.2"), reviewer: "r", review, tier: "skeleton" };
    await store.store(hinted);
    expect(await store.search(hinted)).toMatchObject([{ etrace: { tier: "skeleton", review } }]);
    expect(await usedBy(await filled(store))).toEqual(ALL);
  });

  test("another repository's signed rows are not used", async () => {
    const [own, other] = [randomUUID(), randomUUID()];
    const store = await filled(shared(own, { secret }));
    await filled(shared(other, { secret }));
    await sql(
      server.url,
      `UPDATE revtrace.records AS own SET body = other.body FROM revtrace.records AS other
       WHERE own.kind = other.kind AND own.repository = '"${own}"' AND other.repository = '"${other}"'`,
    );
    expect(await usedBy(store)).toEqual(NONE);
  });

  test("any value still verifies after the database and an export with reordered keys", async () => {
    const repository = randomUUID();
    const store = shared(repository, { secret });
    const values = [
      ...(await fc.sample(fc.jsonValue({ stringUnit: "binary" }), { seed: 1, numRuns: 100 })),
      { nul: "\0", half: "\ud800", at: new Date(0), none: undefined, 10: 1e21, 9: Number.NaN },
    ];
    const keys = values.map((_, at) => String(at));
    await store.putResults(
      values.map((value, at) => ({ key: keys[at], repository, paths: [], value })),
    );
    const reversed = JSON.stringify(await store.export(), (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
    );
    const copy = local({ secret });
    await copy.import(JSON.parse(reversed));
    expect((await copy.getResults(repository, keys)).size).toBe(values.length);
  });
});

describe("an import", () => {
  test("that is signed is used, also after a store with no secret has passed it on", async () => {
    const [between, gate] = [local(), local({ secret, verifiedOnly: true })];
    await between.import(await (await filled(local({ secret }))).export());
    await gate.import(await between.export());
    expect([await usedBy(gate), gate.warnings]).toEqual([ALL, []]);
  });

  test("that is unsigned is kept whole, and gains no signature on its way", async () => {
    const unsigned = await (await filled(local())).export();
    const [first, second] = [local({ secret }), local({ secret })];
    await first.import(unsigned);
    await second.import(await first.export());
    expect(await second.export()).toEqual(unsigned);
    expect([await usedBy(first), await usedBy(second)]).toEqual([NONE, NONE]);
  });

  test.each([
    ["key", (result) => ({ ...result, key: "other" })],
    ["repository", (result) => ({ ...result, repository: "blog" })],
    ["value", (result) => ({ ...result, value: "other" })],
  ])("with another %s does not verify", async (_, edit) => {
    const archive = await (await filled(local({ secret }))).export();
    const [store, result] = [local({ secret }), edit(archive.results[0])];
    await store.import({ ...archive, results: [result] });
    expect((await store.getResults(result.repository, [result.key])).size).toBe(0);
  });

  test("never lets an unsigned entry win over a signed one, whatever its date", async () => {
    const signed = await (await filled(local({ secret }))).export();
    const unsigned = { ...signed.results[0], value: "other", storedAt: 9e12, signature: undefined };
    const store = local({ secret });
    for (const results of [[unsigned], signed.results, [unsigned]]) {
      await store.import({ ...signed, results });
    }
    expect(await usedBy(store)).toEqual(ALL);
  });

  test("is not used by a gate with no secret, which still uses its own entries", async () => {
    const gate = local({ verifiedOnly: true });
    await gate.import(await (await filled(local())).export());
    expect(await usedBy(gate)).toEqual(NONE);
    expect(gate.warnings[0]).toMatch(/openssl rand -hex 32.*REVTRACE_STATE_SECRET/);
    expect(await usedBy(await filled(gate))).toEqual(ALL);
  });
});

test("a secret that could be guessed is refused", () => {
  expect(() => local({ secret: "hunter2" })).toThrow(/could be guessed/);
});
