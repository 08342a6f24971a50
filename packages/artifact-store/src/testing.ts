import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Finding, Report, StageResult, StageSummary } from "@revtrace/core";
import { onTestFinished } from "vitest";
import type { Run } from "./run.ts";
import { openRunStore, type RunStore } from "./store.ts";

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "revtrace-runs-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function testStore(stateDir = join(temporaryFolder(), "state")): {
  stateDir: string;
  store: RunStore;
  warnings: string[];
} {
  const warnings: string[] = [];
  const store = openRunStore(stateDir, { onWarning: (message) => warnings.push(message) });
  return { stateDir, store, warnings };
}

export function stageResult(fields: Partial<StageResult> = {}): StageResult {
  return {
    schemaVersion: 1,
    runId: "run",
    stage: "logic",
    unit: 0,
    round: 0,
    status: "completed",
    error: null,
    startedAt: 1000,
    latencyMs: 5,
    calls: [],
    output: null,
    ...fields,
  };
}

const USAGE = { calls: 1, inputTokens: 100, outputTokens: 10, cachedTokens: 0, costUsd: 0.25 };

export function stageSummary(name: string, latencyMs: number): StageSummary {
  return { name, latencyMs, ...USAGE };
}

export function finding(fields: Partial<Finding>): Finding {
  return {
    id: "f1",
    path: "src/db.ts",
    line: 1,
    endLine: 1,
    side: "new",
    severity: "high",
    category: "security",
    title: "The query is built from input",
    explanation: "A quote in the name ends the string.",
    suggestion: null,
    pattern: "sql_injection",
    evidence: "query(sql + name)",
    source: "security",
    origin: "introduced",
    verdict: "verified",
    excerpt: [],
    ...fields,
  };
}

export function report(fields: Partial<Report> = {}): Report {
  return {
    schemaVersion: 1,
    runId: "run",
    artifactPath: null,
    status: "success",
    passed: true,
    headline: "No verified defects found.",
    reasons: [],
    warnings: [],
    summary: "",
    model: { provider: "openai", id: "large" },
    findings: [],
    discarded: { rejected: 0, ungrounded: 0 },
    files: [],
    stages: [],
    usage: USAGE,
    etrace: { reused: 0, skeleton: 0, pattern: 0, adapt: 0, miss: 0 },
    saved: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
    ...fields,
  };
}

export type StoredRun = Run & { path: string };

export async function runningRun(store: RunStore, label = "a change"): Promise<StoredRun> {
  const run = await store.create({ label, request: { provider: "openai" } });
  if (run.path === null) throw new Error("The run was not stored.");
  onTestFinished(() => run.release());
  return run as StoredRun;
}

export async function interruptedRun(store: RunStore): Promise<StoredRun> {
  const run = await runningRun(store);
  await run.write(stageResult({ status: "running" }));
  await run.release();
  return run;
}

export async function finishedRun(store: RunStore, fields?: Partial<Report>): Promise<StoredRun> {
  const run = await runningRun(store);
  await run.write(stageResult());
  await run.finish(report({ runId: run.runId, ...fields }));
  return run;
}
