// Times the history commands of the built CLI over 10,000 generated runs.
// Usage: history-speed.ts <scratch folder>

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { openRunStore, RunList, RunStats } from "@revtrace/artifact-store";
import type { Finding, Report, StageSummary } from "@revtrace/core";
import { program } from "commander";
import { median } from "./statistics.ts";

const RUNS = 10_000;
const REPEATS = 7;
const TARGET_MS = 1000;
const CLI = join(import.meta.dirname, "../../cli/dist/bin.js");

const STAGES = "parse_diff recall analyze security logic ground verify synthesise validate report";
const MODEL_STAGES = ["security", "logic", "verify"];

function stageOf(name: string, run: number): StageSummary {
  const calls = MODEL_STAGES.includes(name) ? 1 + (run % 3) : 0;
  return {
    name,
    latencyMs: calls * (2000 + ((run * 37) % 3000)) + (run % 20) / 3,
    calls,
    inputTokens: calls * (3000 + (run % 900)),
    outputTokens: calls * (200 + (run % 90)),
    cachedTokens: 0,
    costUsd: calls * 0.004,
  };
}

function findingOf(serial: number): Finding {
  return {
    id: serial.toString(16).padStart(16, "0"),
    path: `src/module-${serial % 40}/file-${serial % 700}.ts`,
    line: 10,
    endLine: 10,
    side: "new",
    severity: "high",
    category: "correctness",
    title: "The last element is never visited",
    explanation: "The loop stops one short of the array's length. ".repeat(6),
    suggestion: null,
    pattern: `pattern_${serial % 60}`,
    evidence: "for (let i = 0; i < items.length - 1; i++) {",
    source: "logic",
    origin: "introduced",
    verdict: "verified",
    excerpt: [],
  };
}

/** Ten stages, eight files, and from none to four findings. */
function reportOf(runId: string, run: number): Report {
  return {
    schemaVersion: 1,
    runId,
    artifactPath: null,
    status: "success",
    passed: true,
    headline: "A generated review.",
    reasons: [],
    warnings: [],
    summary: "Changes how items are visited.",
    model: { provider: "openai", id: `model-${run % 3}` },
    findings: Array.from({ length: run % 5 }, (_, index) => findingOf(run * 4 + index)),
    discarded: { rejected: 0, ungrounded: 0 },
    files: Array.from({ length: 8 }, (_, index) => ({
      path: `src/file-${index}.ts`,
      previousPath: null,
      additions: 20,
      deletions: 5,
      coverage: "reviewed",
      reason: null,
    })),
    stages: STAGES.split(" ").map((name) => stageOf(name, run)),
    usage: { calls: 3, inputTokens: 9000, outputTokens: 600, cachedTokens: 0, costUsd: 0.012 },
    etrace: { reused: 0, skeleton: 0, pattern: 0, adapt: 0, miss: 8 },
    saved: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
  };
}

/** The runs have no stage files, which the history never opens. */
async function generateRuns(stateDir: string): Promise<void> {
  const store = openRunStore(stateDir);
  for (let number = 0; number < RUNS; number += 1) {
    const run = await store.create({ label: `main...topic-${number}`, request: {} });
    await run.finish(reportOf(run.runId, number));
  }
}

function revtrace(stateDir: string, ...args: string[]): string {
  return execFileSync(process.execPath, [CLI, ...args, "--state-dir", stateDir], {
    encoding: "utf8",
  });
}

/** Prints a row of the table, and returns the median. */
function measure(name: string, work: () => void): number {
  const times = Array.from({ length: REPEATS }, () => {
    const start = performance.now();
    work();
    return Math.round(performance.now() - start);
  });
  const usual = median(times);
  console.log(`| ${name} | ${usual} | ${Math.max(...times)} |`);
  return usual;
}

async function main(scratch: string): Promise<void> {
  mkdirSync(scratch, { recursive: true });
  const stateDir = mkdtempSync(join(scratch, "history-speed-"));
  const json = (command: string): unknown =>
    JSON.parse(revtrace(stateDir, command, "--format", "json"));
  try {
    await generateRuns(stateDir);
    const counts = [RunList.parse(json("runs")).total, RunStats.parse(json("stats")).finishedRuns];
    if (counts.some((count) => count !== RUNS))
      throw new Error(`Counted ${counts} of ${RUNS} runs.`);

    console.log(`| ${RUNS} runs | Median of ${REPEATS}, ms | Slowest, ms |\n|---|--:|--:|`);
    measure("runs, in an empty folder", () => revtrace(join(stateDir, "empty"), "runs"));
    const medians = ["runs", "stats"].map((name) => measure(name, () => revtrace(stateDir, name)));
    measure("runs, with the index deleted", () => {
      rmSync(join(stateDir, "history"), { recursive: true });
      revtrace(stateDir, "runs");
    });
    console.log(
      `\nNode ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}, load ${loadavg()[0]}`,
    );
    if (medians.some((ms) => ms >= TARGET_MS)) process.exitCode = 1;
  } finally {
    rmSync(stateDir, { recursive: true, force: true });
  }
}

await program.argument("<folder>", "where to generate the runs").action(main).parseAsync();
