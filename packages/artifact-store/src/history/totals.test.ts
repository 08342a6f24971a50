import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finding, finishedRun, report, runningRun, stageResult, testStore } from "../testing.ts";
import { computeStats, computeTeamStats, RunStats } from "./stats.ts";

const { usage, etrace } = report();

/** Oldest first, a millisecond apart. */
function toRecords(...runs) {
  const records = runs.map((fields, startedAt) => ({
    ...{ runId: `run-${startedAt}`, label: "", startedAt },
    outcome: { ...report(), latencyMs: 1000, ...fields },
  }));
  return records.reverse();
}
const reports = (...ids) => ({ findings: ids.map((id) => finding({ id })) });
const mends = (id) => ({ earlier: [{ id, outcome: "gone", findingId: null }] });
const fixAt = (startedAt, costUsd) => ({ startedAt, usage: { ...usage, costUsd } });
const reuses = (reused, costUsd) => ({
  etrace: { ...etrace, reused },
  saved: { inputTokens: 100, outputTokens: 10, costUsd },
});

const paidCall = {
  ...{ requestDigest: "", startedAt: 0, latencyMs: 1, waitMs: 0 },
  ...{ reply: { text: "", ending: "whole" }, error: null, usage: null, costUsd: 1 },
};

test("since a date, an older finding that is reported again or fixed is not a new one", () => {
  const records = toRecords(reports("old"), reports("old", "new"), mends("old"), mends("new"));
  expect(RunStats.parse(computeStats(records, { since: 1 }))).toMatchObject({
    finishedRuns: 3,
    findings: { total: 1, fixed: 1 },
    patterns: [],
    spend: { totalUsd: 0.75 },
  });
  expect(computeStats(records).findings).toMatchObject({ total: 2, fixed: 2 });
});

test("a fix counts on its own day, and leaves the reviews' cost as it was", () => {
  const records = toRecords({ fixes: [fixAt(0, 1), fixAt(5, 2)] }, {});
  expect(computeStats(records, { since: 1 })).toMatchObject({
    cost: { totalUsd: 0.25 },
    fixes: { runs: 1, cost: { totalUsd: 2 } },
    spend: { totalUsd: 2.25 },
  });
});

test("one unknown price makes a total unknown, and what is known stays beside it", () => {
  const stats = computeStats(
    toRecords({ fixes: [fixAt(0, null)] }, reuses(2, 0.5), reuses(1, null)),
  );
  expect(stats.spend).toEqual({ totalUsd: null, knownUsd: 0.75, unpricedRuns: 1 });
  expect(stats.saved).toEqual({
    ...{ files: 3, inputTokens: 200, outputTokens: 20 },
    cost: { totalUsd: null, knownUsd: 0.5, unpricedRuns: 1 },
  });
});

test("two repositories' findings stay apart, though they share an id", () => {
  const stats = computeTeamStats([
    { name: "blog", records: toRecords(reports("a")), dismissed: ["a"] },
    { name: "shop", records: toRecords(reports("a"), mends("a")) },
  ]);
  expect(RunStats.parse(stats)).toMatchObject({
    findings: { total: 2, fixed: 1, dismissed: 1 },
    spend: { totalUsd: 0.75 },
    files: [],
    repositories: [
      { name: "shop", findings: { total: 1, fixed: 1 }, spend: { totalUsd: 0.5 } },
      { name: "blog", findings: { total: 1, dismissed: 1 }, spend: { totalUsd: 0.25 } },
    ],
  });
});

test("a fix that comes after its review was indexed is counted, by its calls until it has a report", async () => {
  const { store } = testStore();
  const folder = join((await finishedRun(store)).path, "fixes/runs/20270101-000000-000000");
  const readSpend = async () => (await store.history.stats()).spend.totalUsd;
  expect(await readSpend()).toBe(0.25);

  mkdirSync(join(folder, "stages"), { recursive: true });
  const calls = [paidCall];
  writeFileSync(join(folder, "stages/edit.json"), JSON.stringify(stageResult({ calls })));
  expect(await readSpend()).toBe(1.25);
  writeFileSync(join(folder, "fix.json"), JSON.stringify(report({ usage: fixAt(0, 2).usage })));
  expect(await readSpend()).toBe(2.25);
});

test("an unfinished review counts by its calls so far, and once when it has finished", async () => {
  const { store } = testStore();
  const run = await runningRun(store);
  expect((await store.history.stats()).spend.totalUsd).toBe(0);

  await run.write(stageResult({ calls: [paidCall] }));
  expect(await store.history.stats()).toMatchObject({
    cost: { totalUsd: 0 },
    unfinishedCost: { totalUsd: 1 },
    spend: { totalUsd: 1 },
  });
  await run.finish(report({ runId: run.runId }));
  expect((await store.history.stats()).spend.totalUsd).toBe(0.25);
});
