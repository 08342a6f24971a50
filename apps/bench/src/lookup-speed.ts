// Times lookups among 100,000 e-traces of one repository, in SQLite. The histories' changes are
// copied under other folders until there are enough. Usage: lookup-speed.ts <folder of the histories>
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { parseDiff } from "@revtrace/core";
import { type Change, PRReviewETraceStore, signatureOf } from "@revtrace/etrace-cache";
import { createTempFolder } from "@revtrace/testkit";
import { changesOf, diffOf, HISTORY_NAMES } from "./histories.ts";

const ETRACES = 100_000;
const LOOKUPS = 500;
const FRESH_PROCESSES = 60;
/** About what fits in one unit of the pipeline. */
const MAX_DIFF_LENGTH = 30_000;

const FRESH_LOOKUP = `
  import { readFileSync } from "node:fs";
  import { PRReviewETraceStore } from "@revtrace/etrace-cache";
  const change = JSON.parse(readFileSync(0, "utf8"));
  const start = performance.now();
  await new PRReviewETraceStore({ sqlitePath: process.argv[1] }).recall(change);
  console.log(performance.now() - start);
`;

function summarize(times: number[]): Record<string, number> {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number =>
    Number(sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1));
  return { lookups: times.length, "p50 ms": at(0.5), "p95 ms": at(0.95), "max ms": at(1) };
}

const folder = process.argv[2];
if (!folder) throw new Error("Usage: lookup-speed.ts <folder of the histories>");
const originals = HISTORY_NAMES.flatMap((name) => changesOf(folder, name))
  .map((change) => ({ title: change.title, diff: diffOf(change) }))
  .filter(({ diff }) => diff !== "" && diff.length <= MAX_DIFF_LENGTH)
  .map(({ title, diff }) => ({ title, files: parseDiff(diff).files.map(signatureOf) }));

/** Copies share all their words, so the index's buckets are as crowded as they can be. */
function changeAt(index: number): Change {
  const { title = "", files = [] } = originals[index % originals.length] ?? {};
  const copy = Math.floor(index / originals.length);
  const prSignature = files.map((file) => ({
    ...file,
    path: `copy-${copy}/${file.path}`,
    digest: `${copy}-${file.digest}`,
  }));
  return { title, prSignature };
}

/** Every other one is remembered, and the rest are new. */
function queryAt(index: number): Change {
  return changeAt(((index * 7919) % ETRACES) + (index % 2) * 2 * ETRACES);
}

using temporary = createTempFolder();
const sqlitePath = join(temporary.path, "etrace.sqlite");
const store = new PRReviewETraceStore({ sqlitePath, maxBytes: 2 ** 32 });
store.onWarning((message) => {
  throw new Error(message);
});
let stored = 0;
for (let index = 0; stored < ETRACES; stored = (await store.statistics()).etraces) {
  for (const end = index + ETRACES - stored; index < end; index++) {
    await store.store({ ...changeAt(index), review: { summary: "Fine.", findings: [] } });
  }
}
await store.close();
const megabytes = Math.round(statSync(sqlitePath).size / 2 ** 20);

const warm: number[] = [];
for (let index = 0; index < LOOKUPS; index++) {
  const query = queryAt(index);
  const start = performance.now();
  await store.recall(query);
  warm.push(performance.now() - start);
}
await store.close();

const fresh = Array.from({ length: FRESH_PROCESSES }, (_, index) => {
  const args = [...process.execArgv, "--input-type=module", "--eval", FRESH_LOOKUP, sqlitePath];
  const input = JSON.stringify(queryAt(LOOKUPS + index));
  return Number(execFileSync(process.execPath, args, { input, cwd: import.meta.dirname }));
});

console.log(`${stored} e-traces, ${megabytes} MB. Load average ${loadavg()[0]?.toFixed(1)}.`);
console.table({ "open store": summarize(warm), "fresh process, with opening": summarize(fresh) });
