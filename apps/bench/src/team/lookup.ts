// Times lookups in PostgreSQL, and compares their hits with an exact search's: for a repository of
// 100,000 e-traces, and for a small one in the same tables whose entries resemble the large one's.
// Usage: lookup.ts <folder of the histories> [URL of an empty database]
// With no URL it starts a server of its own, from POSTGRES_BIN (see scripts/install-postgres.sh).

import { availableParallelism, loadavg } from "node:os";
import { type CacheArchive, type ETrace, PRReviewETraceStore } from "@revtrace/etrace-cache";
import { CodebaseMemory } from "@revtrace/etrace-cache/postgres";
import { sql, startRealServer } from "@revtrace/postgres/testing";
import { percentile } from "../statistics.ts";
import { createVariant, readCorpus } from "./corpus.ts";
import { ExactSearch } from "./exact-search.ts";

const SIZES = { small: 500, large: 100_000 };
const BATCH = 500;
const LOOKUPS = 300;
const FRESH_CONNECTIONS = 50;
/** The store's defaults. */
const [TOP_K, THRESHOLD] = [3, 0.5];
/** The store rounds a similarity to four places. */
const ROUNDING = 1e-4;
const TARGET = { p95Ms: 50, hitShare: 0.95 };

const [folder, givenUrl] = process.argv.slice(2);
if (!folder) throw new Error("Usage: lookup.ts <folder of the histories> [database URL]");
await using server = givenUrl ? undefined : await startRealServer();
const url = givenUrl ?? server?.url ?? "";
const corpus = await readCorpus(folder);

function open(name: string): CodebaseMemory {
  // A long timeout, since a fill can stall a busy machine's disk.
  const limits = { maxBytes: 2 ** 32, timeoutMs: 60_000 };
  const store = new CodebaseMemory({ url, repository: `benchmark/${name}`, ...limits });
  store.onWarning((message) => {
    throw new Error(message);
  });
  return store;
}

function pick(etraces: ETrace[], index: number): ETrace {
  // A prime stride spreads any run of indexes over all the histories.
  const etrace = etraces[(index * 7919) % etraces.length];
  if (!etrace) throw new Error("The histories hold no change.");
  return etrace;
}

async function embedded(etraces: ETrace[]): Promise<CacheArchive> {
  const store = new PRReviewETraceStore();
  await store.import({ ...corpus.empty, etraces: etraces.map((etrace) => ({ etrace })) });
  return store.export();
}

const copyAt = (index: number): number => Math.floor(index / corpus.stored.length);

async function fill(name: string, size: number): Promise<ExactSearch> {
  await using store = open(name);
  const exact = new ExactSearch();
  let writing: Promise<unknown> | undefined;
  for (let start = 0; start < size; start += BATCH) {
    const indexes = Array.from({ length: BATCH }, (_, at) => start + at);
    const archive = await embedded(
      indexes.map((at) => createVariant(pick(corpus.stored, at), copyAt(at))),
    );
    for (const { embedding } of archive.etraces) exact.add(embedding?.vector ?? "");
    await writing;
    writing = store.import(archive);
    // Lets the batch reach the server, which then writes it while the next is made.
    await Promise.race([writing, new Promise((resolve) => setTimeout(resolve, 30))]);
  }
  await writing;
  const { etraces } = await store.statistics();
  if (etraces !== size) throw new Error(`${etraces} of ${size} e-traces were stored.`);
  return exact;
}

async function timed(store: CodebaseMemory, { title, files }: ETrace): Promise<number> {
  const start = performance.now();
  await store.recall({ title, prSignature: files });
  return performance.now() - start;
}

async function measure(name: string, exact: ExactSearch, queries: ETrace[]): Promise<object> {
  await using store = open(name);
  const times: number[] = [];
  for (const query of queries) times.push(await timed(store, query));
  const fresh: number[] = [];
  for (const query of queries.slice(0, FRESH_CONNECTIONS)) {
    await using another = open(name);
    fresh.push(await timed(another, query));
  }
  let [wanted, found] = [0, 0];
  for (const query of queries) {
    const vector = (await embedded([query])).etraces[0]?.embedding?.vector ?? "";
    const best = exact.best(vector, TOP_K, THRESHOLD);
    const hits = await store.search({ title: query.title, prSignature: query.files });
    // One that ties with the exact search's last hit is as good.
    const least = (best.at(-1) ?? 1) - ROUNDING;
    wanted += best.length;
    found += Math.min(best.length, hits.filter(({ similarity }) => similarity >= least).length);
  }
  const [p50, p95] = [percentile(times, 50), percentile(times, 95)];
  if (p95 > TARGET.p95Ms || !(found / wanted >= TARGET.hitShare)) process.exitCode = 1;
  return {
    p50,
    p95,
    "p95, connecting": percentile(fresh, 95),
    "exact hits": wanted,
    "found, %": Number(((100 * found) / wanted).toFixed(1)),
    load: Number(loadavg()[0]?.toFixed(1)),
  };
}

const startedAt = performance.now();
const searches = {
  small: await fill("small", SIZES.small),
  large: await fill("large", SIZES.large),
};
const fillSeconds = Math.round((performance.now() - startedAt) / 1000);
// What autovacuum would do in the next minutes, in the middle of the timings.
await sql(url, "VACUUM ANALYZE");

const rows: Record<string, object> = {};
for (const name of ["large", "small"] as const) {
  const size = SIZES[name];
  const spread = Array.from({ length: LOOKUPS }, (_, at) => Math.floor((at * size) / LOOKUPS));
  const kinds = {
    "new change": spread.map((index, at) => createVariant(pick(corpus.heldOut, at), copyAt(index))),
    remembered: spread.map((index) => createVariant(pick(corpus.stored, index), copyAt(index))),
  };
  for (const [kind, queries] of Object.entries(kinds)) {
    rows[`${size} e-traces, ${kind}`] = await measure(name, searches[name], queries);
  }
}
const [about] = await sql(
  url,
  `SELECT current_setting('server_version') AS postgres, extversion AS pgvector,
     pg_size_pretty(pg_database_size(current_database())) AS size
   FROM pg_extension WHERE extname = 'vector'`,
);
console.log(`PostgreSQL ${about?.postgres}, pgvector ${about?.pgvector}: ${about?.size}.`);
console.log(`Filled in ${fillSeconds} s, with variants of ${corpus.stored.length} real changes.`);
console.log(`${LOOKUPS} lookups a row, on ${availableParallelism()} cores. Times in ms.`);
console.table(rows);
