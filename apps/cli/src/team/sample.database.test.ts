import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openSharedRunStore } from "@revtrace/artifact-store/postgres";
import { CodebaseMemory } from "@revtrace/etrace-cache/postgres";
import { sql, startServer } from "@revtrace/postgres/testing";
import { createTempFolder } from "@revtrace/testkit";
import { afterAll, expect, test } from "vitest";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());
const { url } = server;
await sql(url, readFileSync(join(import.meta.dirname, "samples/version-1.sql"), "utf8"));
// PGlite has one session, whose search path the dump has emptied.
await sql(url, "RESET search_path");

const [SHOP, BLOG] = ["example.com/team/shop", "example.com/team/blog"];
const BUMP =
  "--- a/requirements.txt\n+++ b/requirements.txt\n@@ -1 +1 @@\n-flask==3.0.1\n+flask==3.1.0\n";
const fail = (message) => expect.unreachable(message);

async function readWhole(repository) {
  using folder = createTempFolder();
  await using cache = new CodebaseMemory({ url, repository });
  await using store = openSharedRunStore(folder.path, { url, repository, onWarning: fail });
  const archive = await cache.export();
  const { runs } = await store.history.list();
  const reports = [];
  for (const { runId } of runs) reports.push(await (await store.open(runId)).readReport());
  return { ...archive, runs, reports, stats: await store.history.stats() };
}

test("version 1 is read whole", async () => {
  expect(await readWhole(SHOP)).toMatchObject({
    etraces: [{ etrace: { review: { findings: [{ pattern: "off_by_one" }] } } }],
    results: [{ paths: expect.arrayContaining(["cart.py"]) }],
    runs: [{ status: "success", findings: 1 }],
    reports: [{ findings: [{ path: "cart.py", line: 2 }] }],
    stats: { finishedRuns: 1, findings: { total: 1 }, saved: { cost: { totalUsd: 0 } } },
  });
  expect(await readWhole(BLOG)).toMatchObject({
    etraces: [{ etrace: { title: "Bump flask" } }],
    results: [],
    runs: [],
  });
});

test("its entries are still found, and are indexed as this release would index them", async () => {
  await using blog = new CodebaseMemory({ url, repository: BLOG });
  await using shop = new CodebaseMemory({ url, repository: SHOP });
  expect((await blog.recall({ prSignature: BUMP })).tier).toBe("skeleton");
  const archive = await shop.export();
  expect((await shop.getResults(SHOP, [archive.results[0].key])).size).toBe(1);

  const index = () =>
    sql(
      url,
      `SELECT id, tags, space, sketch, embedding FROM revtrace.records
      LEFT JOIN revtrace.sketches USING (scope, seq) LEFT JOIN revtrace.embeddings USING (scope, seq) ORDER BY id`,
    );
  const before = await index();
  await shop.import({ ...archive, etraces: archive.etraces.map(({ etrace }) => ({ etrace })) });
  expect(await index()).toEqual(before);
});

test("migrating it gives the schema that a new database gets", async () => {
  const describe = async () => {
    await readWhole(SHOP);
    return sql(
      url,
      `SELECT pg_get_functiondef(oid) AS part FROM pg_proc WHERE pronamespace = 'revtrace'::regnamespace
       UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'revtrace'
       UNION SELECT concat_ws(' ', table_name, ordinal_position, column_name, udt_name, is_nullable)
         FROM information_schema.columns WHERE table_schema = 'revtrace' ORDER BY 1`,
    );
  };
  const migrated = await describe();
  await sql(url, "DROP SCHEMA revtrace CASCADE");
  expect(await describe()).toEqual(migrated);
});
