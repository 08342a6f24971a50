import { randomUUID } from "node:crypto";
import { PASSWORD, sql, startServer, unusedUrl } from "@revtrace/postgres/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { PRReviewETraceStore } from "../index.ts";
import { bump, CLEAN, patch } from "../patches.fixture.ts";
import { CodebaseMemory } from "../postgres.ts";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

function open(options = {}) {
  const store = new CodebaseMemory({ url: server.url, repository: randomUUID(), ...options });
  const warnings = [];
  store.onWarning((message) => warnings.push(message));
  onTestFinished(() => store.close());
  return Object.assign(store, { warnings });
}

const change = (name, rest = {}) => ({
  prSignature: bump("1.0", "1.1", name),
  title: name,
  review: CLEAN,
  ...rest,
});
const titlesFound = async (store, query) =>
  (await store.search(query)).map(({ etrace }) => etrace.title);

test("a repository can't read, remove or evict another's entries, even by naming it", async () => {
  const theirs = open({ repository: "theirs" });
  const result = { key: "k", repository: "theirs", paths: ["a.py"], value: "theirs" };
  await theirs.store(change("flask"));
  await theirs.putResults([result]);
  const before = await theirs.export();

  const ours = open({ maxEntries: 1 });
  const named = change("flask", { repository: "theirs" });
  expect([(await ours.recall(named)).tier, await ours.search(named)]).toEqual(["miss", []]);
  expect((await ours.getResults("theirs", ["k"])).size).toBe(0);
  expect(await ours.latestResults("theirs", "a.py")).toEqual([]);
  expect(await ours.export()).toMatchObject({ etraces: [], results: [] });
  expect(await ours.statistics()).toMatchObject({ repositories: [] });
  expect(await ours.invalidate({ repository: "theirs", paths: ["a.py"] })).toBe(0);
  expect([await ours.clear("theirs"), await ours.clear()]).toEqual([0, 0]);
  await ours.store(named);
  await ours.putResults([{ ...result, value: "ours" }]);
  expect(await ours.statistics()).toMatchObject({ etraces: 0, results: 1 });

  expect(await open({ repository: "theirs" }).export()).toEqual(before);
  expect([before.etraces.length, before.results.length, ours.warnings]).toEqual([1, 1, []]);
});

test("a small repository finds its own entry among a large one's nearer ones", async () => {
  const words = (last) => patch("a.py", ["+alpha beta gamma delta epsilon zeta", `+${last}`]);
  const source = new PRReviewETraceStore();
  for (let n = 0; n < 450; n++)
    await source.store({ prSignature: words(n), title: `${n}`, review: CLEAN });
  const [small, large] = [open(), open()];
  await small.store({ prSignature: words("eta theta"), title: "own", review: CLEAN });
  await large.import(await source.export());
  expect(await titlesFound(small, { prSignature: words("") })).toEqual(["own"]);
  expect(await titlesFound(large, { prSignature: words("") })).toEqual(["449", "448", "447"]);
  expect([(await large.export()).etraces.length, await large.clear()]).toEqual([450, 450]);
});

test("embedders of any length share a repository, and each finds only its own vectors", async () => {
  const repository = randomUUID();
  const dense = (embedderId, length, weight = Math.sin) =>
    open({
      repository,
      embedderId,
      embeddings: {
        embedDocuments: async (texts) =>
          texts.map(() => Array.from({ length }, (_, at) => weight(at + 1))),
      },
    });
  const stores = {
    lexical: open({ repository }),
    short: dense("a", 3),
    long: dense("a", 3072),
    other: dense("b", 3),
  };
  for (const [name, store] of Object.entries(stores)) await store.store(change(name));
  for (const [name, store] of Object.entries(stores)) {
    expect([await titlesFound(store, change("query")), store.warnings]).toEqual([
      name === "lexical" ? expect.not.arrayContaining(["short", "long", "other"]) : [name],
      [],
    ]);
  }
  const zero = dense("zero", 3, () => 0);
  await zero.store(change("zero"));
  expect([await titlesFound(zero, change("zero")), zero.warnings]).toEqual([[], []]);
});

test("a read-only store recalls, and changes nothing", async () => {
  const repository = randomUUID();
  await open({ repository }).store(change("flask"));
  const store = open({ repository, readOnly: true });
  await store.store(change("trio"));
  await expect(store.clear()).rejects.toThrow(/read-only/);
  await expect(store.import(await store.export())).rejects.toThrow(/read-only/);
  expect((await store.recall(change("flask"))).tier).toBe("skeleton");
  expect([(await store.statistics()).etraces, store.warnings]).toEqual([1, []]);
});

test("eviction and deletion by hand leave no row behind", async () => {
  const store = open({ repository: "tidy", maxEntries: 2 });
  for (const name of ["flask", "trio", "rich", "rich"]) await store.store(change(name));
  const strays = `SELECT scope, seq FROM revtrace.tags UNION SELECT scope, seq FROM revtrace.sketches
    UNION SELECT scope, seq FROM revtrace.embeddings EXCEPT SELECT scope, seq FROM revtrace.records`;
  const totals =
    "SELECT entries::integer, bytes::integer FROM revtrace.repositories WHERE name = 'tidy'";
  const { bytes } = await store.statistics();
  expect([await sql(server.url, strays), await sql(server.url, totals)]).toEqual([
    [],
    [{ entries: 2, bytes }],
  ]);
  await sql(server.url, "DELETE FROM revtrace.repositories WHERE name = 'tidy'");
  expect([await sql(server.url, strays), (await store.statistics()).etraces]).toEqual([[], 0]);
});

test("a server that is down costs one warning, and only managing the cache fails", async () => {
  const store = open({ url: await unusedUrl() });
  expect((await store.recall(change("flask"))).tier).toBe("miss");
  await store.store(change("flask"));
  expect((await store.getResults("", ["k"])).size).toBe(0);
  await expect(store.statistics()).rejects.toThrow(/ECONNREFUSED/);
  expect([store.available, store.warnings]).toEqual([
    false,
    [expect.stringMatching(/^Going on without the cache.*ECONNREFUSED/)],
  ]);
  expect(store.warnings[0] + store.location + JSON.stringify(store)).not.toContain(PASSWORD);
});
