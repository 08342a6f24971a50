import { describe, expect, test } from "vitest";
import { finding, report, stageSummary } from "../testing.ts";
import type { FinishedRecord } from "./record.ts";
import { computeSpread } from "./spread.ts";
import { computeStats, RunStats } from "./stats.ts";

type Fields = Partial<FinishedRecord["outcome"]>;

/** Oldest first; null is an unfinished run. */
function statsAfter(...runs: (Fields | null)[]) {
  const records = runs.map((fields, number) => ({
    runId: `run-${number}`,
    label: "",
    startedAt: number,
    outcome: fields && { ...report(), latencyMs: 1000, ...fields },
  }));
  return RunStats.parse(computeStats(records.reverse()));
}

/** A run whose stages follow each other. */
function timed(stages: Record<string, number>, fields: Fields = {}): Fields {
  return {
    latencyMs: Object.values(stages).reduce((sum, ms) => sum + ms),
    stages: Object.entries(stages).map(([name, ms]) => stageSummary(name, ms)),
    ...fields,
  };
}

const { usage } = report();
const MOCK = { model: { provider: "mock", id: "stand-in" } };
const CACHED = { usage: { ...usage, calls: 0, costUsd: null } };

test("no runs give no figures", () => {
  expect(statsAfter(null)).toMatchObject({ unfinishedRuns: 1, groups: [], latest: null });
});

test("the median and p95 leave out what is unknown", () => {
  expect(computeSpread([null])).toBeNull();
  expect(computeSpread([10, null, 9])).toEqual({ median: 9.5, p95: 10 });
  expect(computeSpread(Array.from({ length: 100 }, (_, n) => 100 - n))).toEqual({
    median: 50.5,
    p95: 95,
  });
});

test("the total cost is unknown when any run's is", () => {
  expect(statsAfter({}, {}, CACHED).cost).toEqual({
    totalUsd: 0.5,
    knownUsd: 0.5,
    unpricedRuns: 0,
  });
  expect(statsAfter({}, { usage: { ...usage, costUsd: null } }).cost).toEqual({
    totalUsd: null,
    knownUsd: 0.25,
    unpricedRuns: 1,
  });
});

describe("what recurs", () => {
  test("is not a finding that is reviewed again, even under another tag", () => {
    const again = { findings: [finding({})] };
    const retagged = { findings: [finding({ pattern: "unsafe_query" })] };
    expect(statsAfter(again, again, retagged)).toMatchObject({ patterns: [], files: [] });
  });

  test.each([
    ["a claim that was never verified", { verdict: "unverified" as const }],
    ["the mock provider's placeholder", { pattern: "stand_in" }],
  ])("is not %s", (_, fields) => {
    const findings = ["a", "b"].map((id) => finding({ id, ...fields }));
    expect(statsAfter({ findings })).toMatchObject({ patterns: [], files: [] });
  });

  test("ranks what keeps coming back above one bad change", () => {
    const burst = ["a", "b", "c"].map((id) => finding({ id, pattern: "eval", path: `${id}.ts` }));
    const stats = statsAfter(
      { findings: [finding({ id: "x" }), ...burst] },
      { findings: [finding({ id: "y" }), ...burst] },
    );
    expect(stats.patterns).toEqual([
      { name: "sql_injection", findings: 2, runs: 2 },
      { name: "eval", findings: 3, runs: 1 },
    ]);
    expect(stats.files).toEqual([{ name: "src/db.ts", findings: 2, runs: 2 }]);
  });
});

describe("figures per stage", () => {
  test("keep unlike runs apart, and leave out resumed and failed ones", () => {
    const { groups } = statsAfter(
      timed({ logic: 1 }, MOCK),
      timed({ logic: 2 }, CACHED),
      timed({ logic: 3000 }),
      timed({ logic: 5000, verify: 700 }),
      timed({ logic: 4 }, { latencyMs: null }),
      timed({ logic: 5 }, { status: "reviewer_failed" }),
    );
    expect(groups).toMatchObject([
      {
        runs: 2,
        calledModel: true,
        stages: [
          { name: "logic", runs: 2, latencyMs: { median: 4000, p95: 5000 } },
          { name: "verify", runs: 1, inputTokens: { median: 100, p95: 100 } },
        ],
      },
      { runs: 1, calledModel: false },
      { runs: 1, ...MOCK },
    ]);
  });

  test("have no tokens where the provider reported none", () => {
    const stages = [{ ...stageSummary("logic", 5), inputTokens: null }];
    expect(statsAfter({ stages }).groups[0].stages[0].inputTokens).toBeNull();
  });
});

describe("the latest run", () => {
  const usual = timed({ parse_diff: 5, logic: 9000, verify: 3000 });

  test("names the stage that lost the most time, not the longest or the most multiplied", () => {
    const slow = timed({ parse_diff: 500, logic: 9500, verify: 8000 });
    expect(statsAfter(usual, usual, slow, null).latest).toMatchObject({
      runId: "run-2",
      pace: "slower",
      usualLatencyMs: 12_005,
      slowStage: { name: "verify", latencyMs: 8000, usualLatencyMs: 3000 },
    });
  });

  test("names a stage that usually doesn't run", () => {
    const clean = timed({ logic: 2000 });
    expect(statsAfter(clean, clean, timed({ logic: 2000, verify: 3000 })).latest).toMatchObject({
      slowStage: { name: "verify", usualLatencyMs: 0, calls: 1, usualCalls: 0 },
    });
  });

  test("explains a run that failed slowly", () => {
    const failed = timed({ logic: 90_000 }, { status: "reviewer_failed" });
    expect(statsAfter(usual, usual, failed).latest?.slowStage?.name).toBe("logic");
  });

  test("blames no stage for time lost outside them", () => {
    expect(statsAfter(usual, usual, { ...usual, latencyMs: 40_000 }).latest).toMatchObject({
      pace: "slower",
      slowStage: null,
    });
  });

  test.each([
    ["a few milliseconds", timed({ analyze: 4 }), timed({ analyze: 60 })],
    ["a small share", usual, timed({ logic: 10_000, verify: 3000 })],
    ["a delay that a parallel stage hides", usual, timed({ verify: 8000 }, { latencyMs: 12_000 })],
  ])("is not slower by %s", (_, before, latest) => {
    expect(statsAfter(before, before, latest).latest).toMatchObject({
      pace: "usual",
      slowStage: null,
    });
  });

  test.each([
    ["mock runs", MOCK],
    ["runs with no model", { ...CACHED, model: null }],
    ["fully cached runs", CACHED],
    ["runs that failed at once", { status: "reviewer_failed" as const }],
  ])("is not compared with %s", (_, fields) => {
    const quick = timed({ logic: 3 }, fields);
    expect(statsAfter(quick, quick, quick, usual).latest).toMatchObject({
      pace: "unknown",
      comparedWith: 0,
      usualLatencyMs: null,
    });
  });

  test("is compared with recent runs only", () => {
    const runs = [...Array(200).fill(timed({ logic: 1000 })), ...Array(51).fill(usual)];
    expect(statsAfter(...runs).latest).toMatchObject({ pace: "usual", comparedWith: 50 });
  });
});
