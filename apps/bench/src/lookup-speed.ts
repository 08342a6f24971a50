// Times lookups among 100,000 e-traces of one repository, in SQLite. The histories' changes are
// copied under other folders until there are enough. On a busy machine, go by the CPU time.
// Usage: lookup-speed.ts <folder of the histories>

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { join } from "node:path";
import { type Change, type ETrace, PRReviewETraceStore } from "@revtrace/etrace-cache";
import { createTempFolder } from "@revtrace/testkit";
import { changesOf, diffOf, HISTORY_NAMES, historiesFolder } from "./histories.ts";
import { percentile } from "./statistics.ts";

const ETRACES = 100_000;
const BATCH = 5000;
const LOOKUPS = 500;
const FRESH_PROCESSES = 60;
const TARGET_MS = 50;
/** About what fits in one unit of the pipeline. */
const MAX_DIFF_LENGTH = 30_000;

const FRESH_LOOKUP = `
  import { readFileSync } from "node:fs";
  import { PRReviewETraceStore } from "@revtrace/etrace-cache";
  const change = JSON.parse(readFileSync(0, "utf8"));
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  await new PRReviewETraceStore({ sqlitePath: process.argv[1] }).recall(change);
  const { user, system } = process.cpuUsage(cpuAtStart);
  console.log(JSON.stringify({ clock: performance.now() - start, cpu: (user + system) / 1000 }));
`;

/** In milliseconds. The CPU's time includes the threads that compile and collect garbage. */
interface Timing {
  clock: number;
  cpu: number;
}

function summarize(timings: Timing[]): Record<string, number> {
  const [clock, cpu] = [timings.map((one) => one.clock), timings.map((one) => one.cpu)];
  return {
    lookups: timings.length,
    "clock p50": percentile(clock, 50),
    "clock p95": percentile(clock, 95),
    "CPU p50": percentile(cpu, 50),
    "CPU p95": percentile(cpu, 95),
  };
}

const folder = historiesFolder();
const seed = new PRReviewETraceStore();
for (const change of HISTORY_NAMES.flatMap((name) => changesOf(folder, name))) {
  const diff = diffOf(change);
  if (diff === "" || diff.length > MAX_DIFF_LENGTH) continue;
  const review = { summary: "Fine.", findings: [] };
  await seed.store({ title: change.title, prSignature: diff, review });
}
const originals = await seed.export();

/** Copies share all their words, so the index's buckets are as crowded as they can be. */
function etraceAt(index: number): ETrace {
  const original = originals.etraces[index % originals.etraces.length]?.etrace;
  if (!original) throw new Error("The histories hold no change.");
  const copy = Math.floor(index / originals.etraces.length);
  const files = original.files.map((file) => ({
    ...file,
    path: `copy-${copy}/${file.path}`,
    digest: `${copy}-${file.digest}`,
  }));
  return { ...original, files };
}

/** Every other one is remembered, and the rest are new. */
function queryAt(index: number): Change {
  const { title, files } = etraceAt(((index * 7919) % ETRACES) + (index % 2) * 2 * ETRACES);
  return { title, prSignature: files };
}

using temporary = createTempFolder();
const sqlitePath = join(temporary.path, "etrace.sqlite");
const store = new PRReviewETraceStore({ sqlitePath, maxBytes: 2 ** 32 });
store.onWarning((message) => {
  throw new Error(message);
});
for (let start = 0; start < ETRACES; start += BATCH) {
  const etraces = Array.from({ length: BATCH }, (_, at) => ({ etrace: etraceAt(start + at) }));
  await store.import({ ...originals, etraces });
}
const { etraces, bytes } = await store.statistics();
await store.close();

const warm: Timing[] = [];
let skeletons = 0;
for (let index = 0; index < LOOKUPS; index++) {
  const query = queryAt(index);
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const { tier } = await store.recall(query);
  const { user, system } = process.cpuUsage(cpuAtStart);
  warm.push({ clock: performance.now() - start, cpu: (user + system) / 1000 });
  if (tier === "skeleton") skeletons++;
}
await store.close();

const fresh = Array.from({ length: FRESH_PROCESSES }, (_, index): Timing => {
  const args = [...process.execArgv, "--input-type=module", "--eval", FRESH_LOOKUP, sqlitePath];
  const input = JSON.stringify(queryAt(LOOKUPS + index));
  const options = { input, cwd: import.meta.dirname, encoding: "utf8" } as const;
  return JSON.parse(execFileSync(process.execPath, args, options));
});

const [counted, onDisk] = [bytes, statSync(sqlitePath).size].map((n) => Math.round(n / 2 ** 20));
console.log(`${etraces} e-traces: ${counted} MiB as \`maxBytes\` counts, ${onDisk} MiB on disk.`);
console.log(`${skeletons} skeletons for the ${LOOKUPS / 2} remembered changes looked up.`);
console.log(
  `Load average ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores. Times in ms.`,
);
console.table({ "open store": summarize(warm), "fresh process, with opening": summarize(fresh) });
const cpuTimes = warm.map(({ cpu }) => cpu);
if (etraces !== ETRACES || percentile(cpuTimes, 95) > TARGET_MS) process.exitCode = 1;
