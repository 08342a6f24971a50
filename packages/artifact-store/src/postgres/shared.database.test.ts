import { randomUUID } from "node:crypto";
import { InputError } from "@revtrace/core";
import { sql, startServer, unusedUrl } from "@revtrace/postgres/testing";
import { afterAll, expect, test } from "vitest";
import { finding, finishedRun, interruptedRun } from "../testing.ts";
import { sharedStore } from "./shared.fixture.ts";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

const listedIds = async ({ store }, options) =>
  (await store.history.list(options)).runs.map(({ runId }) => runId);

/** Two machines of one repository. */
function team(repository = randomUUID()) {
  return [sharedStore(server.url, repository), sharedStore(server.url, repository)];
}

async function sharedRun({ store }, fields) {
  const run = await finishedRun(store, fields);
  expect(await store.share(run)).toBe(true);
  return run;
}

test("a machine lists and counts the team's finished runs with its own, each once", async () => {
  const [runner, laptop] = team();
  const findings = [finding({ id: "abcd1" }), finding({ id: "f2" })];
  const first = await sharedRun(runner, { findings });
  const own = await sharedRun(laptop);
  await runner.store.share(first);
  expect(await runner.store.share(await interruptedRun(runner.store))).toBe(false);
  const [unfinished, last] = [await interruptedRun(laptop.store), await sharedRun(runner)];

  expect(await listedIds(laptop)).toEqual([last, unfinished, own, first].map(({ runId }) => runId));
  expect(await laptop.store.history.list({ limit: 1 })).toMatchObject({
    total: 4,
    runs: [{ runId: last.runId }],
  });
  expect(await laptop.store.history.stats()).toMatchObject({
    finishedRuns: 3,
    unfinishedRuns: 1,
    cost: { totalUsd: 0.75 },
    patterns: [{ name: "sql_injection", findings: 2 }],
  });
  expect(await laptop.store.history.latestWith("abcd")).toBe(first.runId);
  expect([runner.warnings, laptop.warnings]).toEqual([[], []]);
});

test("another machine's run opens with its report, whatever text that holds", async () => {
  const [runner, laptop] = team();
  const summary = "a\0b \ud800 \\u0000 '; --";
  const { runId, path } = await sharedRun(runner, { summary, artifactPath: "/runner/runs/1" });
  for (const reference of [undefined, runId, runId.slice(-6)]) {
    const run = await laptop.store.open(reference);
    expect([run.runId, run.path, await run.results()]).toEqual([runId, null, []]);
    expect(await run.readReport()).toMatchObject({ summary, artifactPath: null });
  }
  expect((await runner.store.open(runId)).path).toBe(path);
  await sharedRun(runner);
  await expect(laptop.store.open("20")).rejects.toThrow(/matches 2 runs/);
  await expect(laptop.store.open("zzz\0")).rejects.toThrow(/neither a run/);
});

test("pruning takes the team's runs and leaves other repositories', which stay unseen", async () => {
  const [[runner, laptop], [stranger, witness]] = [team(), team()];
  const theirs = await sharedRun(stranger);
  const [old, kept] = [await sharedRun(runner), await sharedRun(runner)];
  await expect(laptop.store.open(theirs.runId)).rejects.toThrow(/neither a run/);
  expect(await laptop.store.history.prune({ keep: 1 })).toMatchObject({
    removed: [old.runId],
    kept: 1,
  });
  expect([await listedIds(laptop), await listedIds(witness)]).toEqual([
    [kept.runId],
    [theirs.runId],
  ]);
});

test("a prune that the server refuses leaves the machine's folders", async () => {
  const [laptop] = team();
  const run = await sharedRun(laptop);
  await sql(
    server.url,
    `CREATE TABLE pinned (repository text, id text COLLATE "C", FOREIGN KEY (repository, id) REFERENCES revtrace.runs);
     INSERT INTO pinned SELECT repository, id FROM revtrace.runs WHERE id = '${run.runId}'`,
  );
  await expect(laptop.store.history.prune({ keep: 0 })).rejects.toThrow(/Can't prune.*pinned/);
  expect((await laptop.store.open(run.runId)).path).toBe(run.path);
});

test("a damaged row is left out, with a warning", async () => {
  const [runner, laptop] = team();
  const [damaged, sound] = [await sharedRun(runner), await sharedRun(runner)];
  await sql(server.url, `UPDATE revtrace.runs SET record = '{' WHERE id = '${damaged.runId}'`);
  expect(await listedIds(laptop)).toEqual([sound.runId]);
  expect(laptop.warnings).toEqual([expect.stringMatching(/Left out 1 /)]);
  await expect(laptop.store.open(damaged.runId)).rejects.toThrow(/damaged/);
});

test("with the server down, the machine's own runs still work and none is pruned", async () => {
  const laptop = sharedStore(await unusedUrl());
  const run = await finishedRun(laptop.store);
  expect([await laptop.store.share(run), await laptop.store.share(run)]).toEqual([false, false]);
  await expect(laptop.store.history.prune({ keep: 0 })).rejects.toThrow(InputError);
  await expect(laptop.store.open("zzz")).rejects.toThrow(/neither a run.*ECONNREFUSED/);
  expect([await listedIds(laptop), (await laptop.store.open()).path]).toEqual([
    [run.runId],
    run.path,
  ]);
  expect(laptop.warnings).toEqual([
    expect.stringMatching(/was not shared.*ECONNREFUSED/),
    expect.stringMatching(/Only this machine's runs.*ECONNREFUSED/),
  ]);
});

test("a record of an earlier release gets what the cache saved from its report", async () => {
  const [runner, laptop] = team();
  const { runId } = await sharedRun(runner, {
    summary: '\0 "saved":{"inputTokens":1,"outputTokens":1,"costUsd":99}',
    etrace: { reused: 2, skeleton: 0, pattern: 0, adapt: 0, miss: 0 },
    saved: { inputTokens: 700, outputTokens: 30, costUsd: 0.5 },
  });
  const current = await laptop.store.history.stats();
  await sql(
    server.url,
    `UPDATE revtrace.runs SET record = (record::jsonb #- '{outcome,saved}' #- '{outcome,etrace}' #- '{outcome,fixes}')::text WHERE id = '${runId}'`,
  );
  expect(await laptop.store.history.stats()).toEqual(current);
  expect(current.saved).toMatchObject({ files: 2, inputTokens: 700, cost: { totalUsd: 0.5 } });
});

test("the team's statistics cover every repository, past one page of rows", async () => {
  const [small, large] = [randomUUID(), randomUUID()];
  const [laptop] = team(small);
  const { runId } = await sharedRun(laptop, { findings: [finding({})] });
  await sql(
    server.url,
    `INSERT INTO revtrace.runs SELECT '${large}', 'copy-' || n, record, report
     FROM revtrace.runs, generate_series(1, 1001) n WHERE id = '${runId}'`,
  );
  const { repositories } = await laptop.store.teamStats({ dismissed: ["f1"] });
  expect(repositories.filter(({ name }) => name === small || name === large)).toMatchObject([
    { name: large, finishedRuns: 1001, findings: { total: 1, dismissed: 0 } },
    { name: small, finishedRuns: 1, findings: { total: 1, dismissed: 1 } },
  ]);
  await expect(sharedStore(await unusedUrl()).store.teamStats()).rejects.toThrow(/ECONNREFUSED/);
});
