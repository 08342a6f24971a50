import { join } from "node:path";
import { InputError, parseDiff } from "@revtrace/core";
import { startServer } from "@revtrace/postgres/testing";
import { createTempFolder } from "@revtrace/testkit";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { PRReviewETraceStore, signatureOf } from "./index.ts";
import { bump, CLEAN, patch } from "./patches.fixture.ts";
import { CodebaseMemory } from "./postgres.ts";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

const BACKENDS = {
  memory: (_, options) => new PRReviewETraceStore(options),
  json: (folder, options) =>
    new PRReviewETraceStore({ savePath: join(folder, "new", "cache.json"), ...options }),
  sqlite: (folder, options) =>
    new PRReviewETraceStore({ sqlitePath: join(folder, "new", "cache.sqlite"), ...options }),
  // The tests share one database, as repositories do.
  postgres: (folder, options) =>
    new CodebaseMemory({ url: server.url, repository: folder, ...options }),
};

const change = (name) => ({ prSignature: bump("1.0", "1.1", name), title: name, review: CLEAN });
const result = (key, paths = ["a.py"], repository = "") => ({
  key,
  repository,
  paths,
  value: { key },
});
const titlesOf = async (store) => (await store.export()).etraces.map(({ etrace }) => etrace.title);
const keysOf = async (store) => (await store.export()).results.map(({ key }) => key);

describe.each(Object.keys(BACKENDS))("the %s store", (backend) => {
  function open(options = {}) {
    const folder = createTempFolder();
    const store = BACKENDS[backend](folder.path, options);
    const warnings = [];
    store.onWarning((message) => warnings.push(message));
    onTestFinished(async () => {
      await store.close();
      folder[Symbol.dispose]();
    });
    return Object.assign(store, { warnings });
  }

  it("recalls from diff text what was stored as signatures", async () => {
    const store = open();
    const prSignature = parseDiff(bump("1.0", "1.1")).files.map(signatureOf);
    await store.store({ prSignature, title: "Bump flask", review: CLEAN });
    expect(await store.recall({ prSignature: bump("1.1", "1.2") })).toMatchObject({
      tier: "skeleton",
      past: [{ title: "Bump flask", ...CLEAN }],
    });
    expect(store.warnings).toEqual([]);
  });

  it("returns the top K above the threshold, nearest first", async () => {
    const store = open({ topK: 2, threshold: 0.3 });
    for (const name of ["flask", "trio", "rich"]) await store.store(change(name));
    await store.store({ prSignature: patch("x.go", ["+unrelated"]), review: CLEAN });
    const found = await store.search(change("flask"));
    expect(found.map(({ etrace }) => etrace.title)).toEqual(["flask", "rich"]);
    expect(found[0].similarity).toBe(1);
  });

  it("replaces a change that is stored twice", async () => {
    const store = open();
    await Promise.all([store.store(change("flask")), store.store(change("flask"))]);
    await store.store({ ...change("flask"), title: "again" });
    expect(await titlesOf(store)).toEqual(["again"]);
  });

  it("keeps repositories apart", async () => {
    const store = open();
    await store.store({ ...change("flask"), repository: "a" });
    await store.putResults([result("k", ["a.py"], "a"), result("j", ["a.py"], "b")]);
    expect((await store.recall({ ...change("flask"), repository: "b" })).tier).toBe("miss");
    expect((await store.getResults("b", ["k"])).size).toBe(0);
    expect(await store.statistics()).toMatchObject({
      etraces: 1,
      results: 2,
      repositories: [
        { repository: "a", etraces: 1, results: 1 },
        { repository: "b", etraces: 0, results: 1 },
      ],
    });
    expect(await store.invalidate({ repository: "c", paths: ["a.py"] })).toBe(0);
    expect(await store.clear("a")).toBe(2);
    expect(await keysOf(store)).toEqual(["j"]);
    expect(await store.clear()).toBe(1);
    expect(await store.statistics()).toMatchObject({ bytes: 0, repositories: [] });
  });

  it("keeps results by key, and lists a path's latest", async () => {
    const store = open();
    await store.putResults([result("one"), result("two"), result("other", ["b.py"])]);
    await store.putResults([{ ...result("one"), value: null }]);
    const found = await store.getResults("", ["one", "two", "absent"]);
    expect([...found].map(([key, { value }]) => [key, value])).toEqual([
      ["one", null],
      ["two", { key: "two" }],
    ]);
    const latest = async (limit) =>
      (await store.latestResults("", "a.py", limit)).map(({ key }) => key);
    expect([await latest(), await latest(1)]).toEqual([["one", "two"], ["one"]]);
  });

  it("invalidates by a changed, an inspected or a depended-on path", async () => {
    const store = open();
    await store.store({ ...change("flask"), filesInspected: ["./src/a.py"] });
    await store.store(change("trio"));
    await store.putResults([result("k", ["b.py", "./src/a.py"]), result("kept")]);
    expect(await store.invalidate({ paths: [] })).toBe(0);
    expect(await store.invalidate({ paths: ["src/a.py"] })).toBe(2);
    expect([await titlesOf(store), await keysOf(store)]).toEqual([["trio"], ["kept"]]);
    expect(await store.invalidate({ paths: ["requirements.txt"] })).toBe(1);
  });

  it("evicts the oldest past its number of entries", async () => {
    const store = open({ maxEntries: 3 });
    for (const name of ["flask", "trio", "flask"]) await store.store(change(name));
    await store.putResults([result("one"), result("two")]);
    expect([await titlesOf(store), await keysOf(store)]).toEqual([["flask"], ["one", "two"]]);
  });

  it("evicts past its size, and refuses what alone exceeds it", async () => {
    const store = open({ maxBytes: 2500 });
    const sized = (key, length) => ({ ...result(key), value: "x".repeat(length) });
    for (const key of ["one", "two", "three"]) await store.putResults([sized(key, 1000)]);
    await store.putResults([sized("huge", 3000)]);
    expect(await keysOf(store)).toEqual(["two", "three"]);
    expect(store.warnings).toEqual([expect.stringContaining("larger than")]);
  });

  it("holds no secret, even one that the review quotes", async () => {
    const store = open();
    const secret = "Zx81mQpL04vTw";
    await store.store({
      prSignature: patch("db.py", [`+password = "${secret}"`]),
      title: `Use ${secret}`,
      description: 'Set api_key = "Qw7rT9yU2iOp5aSd"',
      review: { summary: `Adds ${secret}.`, findings: [{ title: `${secret} is hard-coded` }] },
    });
    const exported = JSON.stringify(await store.export());
    expect(exported).toContain("is hard-coded");
    expect(exported).not.toMatch(/Zx81|Qw7r/);
  });

  it("keeps a review that is newer than an import's copy of it", async () => {
    const store = open();
    await store.store(change("flask"));
    const archive = await store.export();
    archive.etraces[0].etrace.storedAt -= 1000;
    await store.store({ ...change("flask"), title: "newer" });
    expect(await store.import(archive)).toEqual({ etraces: 0, results: 0 });
    expect(await titlesOf(store)).toEqual(["newer"]);
  });

  it("imports what another exported, once", async () => {
    const source = new PRReviewETraceStore({ repository: "shop" });
    await source.store(change("flask"));
    await source.putResults([result("k")]);
    const archive = JSON.parse(JSON.stringify(await source.export()));
    const store = open();
    await store.import(archive);
    expect(await store.import(archive)).toEqual({ etraces: 1, results: 1 });
    expect(await store.export()).toEqual(archive);
    const query = { prSignature: bump("1.1", "1.2"), repository: "shop" };
    expect((await store.recall(query)).tier).toBe("skeleton");
  });

  it("takes its own repository for a call or an import that names none", async () => {
    const source = new PRReviewETraceStore();
    await source.store(change("flask"));
    const store = open({ repository: "shop" });
    await store.import(await source.export());
    await store.putResults([result("k")]);
    expect((await store.recall({ ...change("flask"), repository: "shop" })).tier).toBe("skeleton");
    expect((await store.getResults("shop", ["k"])).size).toBe(1);
    expect(await store.clear("")).toBe(2);
  });

  it("keeps any text as it is, NULs and lone surrogates too", async () => {
    const store = open();
    const odd = "a\0b \ud800 \\u0000 '; -- \u{1f600}";
    const stored = { prSignature: patch("a.py", [`+x = "${odd}"`]), title: odd, repository: odd };
    await store.store({ ...stored, review: { summary: odd, findings: [] } });
    await store.putResults([result(odd, [odd], odd), result(odd, [odd], odd)]);
    expect(await store.recall(stored)).toMatchObject({ past: [{ title: odd, summary: odd }] });
    expect((await store.latestResults(odd, odd)).map(({ value }) => value)).toEqual([{ key: odd }]);
    expect(await store.statistics()).toMatchObject({ etraces: 1, results: 1 });
    expect(store.warnings).toEqual([]);
  });
});

describe("bad input", () => {
  const store = new PRReviewETraceStore();
  const archive = { format: "revtrace-etrace-archive", version: 1, etraces: [], results: [] };

  it.each([
    [/no unified diff/, () => store.store({ prSignature: "Some prose.", review: CLEAN })],
    [/empty/, () => store.store({ prSignature: "", review: CLEAN })],
    [/must be a unified diff/, () => store.recall({})],
    [/needs `findings`/, () => store.store({ ...change("a"), review: { issues: ["a bug"] } })],
    [/not an export/, () => store.import([])],
    [/newer release/, () => store.import({ ...archive, version: 2 })],
    [/damaged at etraces.0/, () => store.import({ ...archive, etraces: [{}] })],
    [/threshold/, async () => new PRReviewETraceStore({ threshold: 80 })],
    [/Unrecognized key: "path"/, async () => new PRReviewETraceStore({ path: "cache.json" })],
    [/embedDocuments/, async () => new PRReviewETraceStore({ embeddings: "openai" })],
    [/only one/, async () => new PRReviewETraceStore({ savePath: "a", sqlitePath: "b" })],
  ])("is refused with %s", async (message, act) => {
    await expect(act()).rejects.toThrow(InputError);
    await expect(act()).rejects.toThrow(message);
  });
});
