import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { InputError } from "@revtrace/core";
import { startServer } from "@revtrace/postgres/testing";
import { afterAll, describe, expect, test, vi } from "vitest";
import { sharedStore } from "../postgres/shared.fixture.ts";
import { newRunId } from "../run-id.ts";
import type { RunStore } from "../store.ts";
import {
  finding,
  finishedRun,
  testStore as folderStore,
  interruptedRun,
  report,
  runningRun,
} from "../testing.ts";
import { RunList } from "./listing.ts";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

const STORES = [
  ["folder", () => folderStore()],
  ["shared", () => sharedStore(server.url)],
] as const;

const indexFile = (stateDir: string) => join(stateDir, "history", "index-v3.sqlite");
const listedIds = async (store: RunStore) =>
  (await store.history.list()).runs.map((run) => run.runId);

function alterIndex(stateDir: string, sql: string) {
  const database = new DatabaseSync(indexFile(stateDir));
  database.exec(sql);
  return database;
}

describe.each(STORES)("the %s store's list", (_, testStore) => {
  test("shows finished and unfinished runs, newest first", async () => {
    const { store } = testStore();
    await finishedRun(store, { status: "partial", passed: false, findings: [finding({})] });
    await interruptedRun(store);
    const running = await runningRun(store);
    expect(RunList.parse(await store.history.list()).runs).toMatchObject([
      { status: "running", passed: null, findings: null, usage: null },
      { status: "interrupted", latencyMs: null },
      { status: "partial", passed: false, findings: 1, latencyMs: expect.any(Number) },
    ]);

    await running.finish(report());
    expect(await store.history.list({ limit: 1 })).toMatchObject({
      total: 3,
      runs: [{ runId: running.runId, status: "success" }],
    });
  });

  test("keeps the order of runs that start in one millisecond", async () => {
    const { store } = testStore();
    using _clock = vi.spyOn(Date, "now").mockReturnValue(Date.now());
    const ids = [];
    for (let count = 0; count < 5; count++) ids.unshift((await finishedRun(store)).runId);
    expect(await listedIds(store)).toEqual(ids);
  });

  test("gives a resumed run no time", async () => {
    const { store } = testStore();
    await interruptedRun(store);
    await (await store.resume()).finish(report());
    expect((await store.history.list()).runs).toMatchObject([
      { status: "success", latencyMs: null },
    ]);
  });

  test("follows runs that are copied in, changed or deleted by hand", async () => {
    const { store, stateDir, warnings } = testStore();
    const [deleted, changed] = [await finishedRun(store), await finishedRun(store)];
    const copied = await finishedRun(testStore().store);
    cpSync(copied.path, join(stateDir, "runs", copied.runId), { recursive: true });
    rmSync(deleted.path, { recursive: true });
    writeFileSync(join(changed.path, "report.json"), JSON.stringify(report({ status: "partial" })));
    expect((await store.history.list()).runs).toMatchObject([
      { runId: copied.runId, status: "success" },
      { runId: changed.runId, status: "partial" },
    ]);
    expect(warnings).toEqual([]);
  });

  test("leaves out the folders it can't read, with one warning", async () => {
    const { store, stateDir, warnings } = testStore();
    const [damaged, renamed] = [await interruptedRun(store), await finishedRun(store)];
    const sound = await finishedRun(store);
    writeFileSync(join(damaged.path, "manifest.json"), "{");
    renameSync(renamed.path, join(stateDir, "runs", "from-ci"));
    writeFileSync(join(stateDir, "runs", ".DS_Store"), "");
    expect(await listedIds(store)).toEqual([sound.runId]);
    expect(warnings).toEqual([expect.stringMatching(/manifest\.json is damaged.*2 runs/)]);
  });
});

describe.each(STORES)("the %s store's index", (_, testStore) => {
  test.each<[string, (stateDir: string) => void]>([
    ["missing", (stateDir) => rmSync(join(stateDir, "history"), { recursive: true })],
    ["not a database", (stateDir) => writeFileSync(indexFile(stateDir), "junk".repeat(999))],
    [
      "full of bad rows",
      (stateDir) => alterIndex(stateDir, "UPDATE runs SET record = '{}'").close(),
    ],
    [
      "of another shape",
      (stateDir) => alterIndex(stateDir, "ALTER TABLE runs DROP record").close(),
    ],
  ])("heals without a word when it is %s", async (_, damage) => {
    const { store, stateDir, warnings } = testStore();
    const first = await finishedRun(store);
    damage(stateDir);
    const second = await finishedRun(store);
    damage(stateDir);
    expect(await listedIds(store)).toEqual([second.runId, first.runId]);
    expect(warnings).toEqual([]);
  });

  test("that can't be made costs a review nothing, and a question one warning", async () => {
    const { store, stateDir, warnings } = testStore();
    mkdirSync(stateDir);
    writeFileSync(join(stateDir, "history"), "in the way");
    const { runId } = await finishedRun(store);
    expect(warnings).toEqual([]);
    expect(await listedIds(store)).toEqual([runId]);
    expect(warnings).toEqual([expect.stringMatching(/every run is read from its folder/)]);
  });

  test("is left in place while another process has it locked", async () => {
    const { store, stateDir, warnings } = testStore();
    const { runId } = await finishedRun(store);
    const other = alterIndex(stateDir, "BEGIN EXCLUSIVE; CREATE TABLE theirs (id)");
    expect(await listedIds(store)).toEqual([runId]);
    expect(warnings).toEqual([expect.stringMatching(/locked/)]);
    other.exec("COMMIT");
    other.close();
    alterIndex(stateDir, "SELECT * FROM theirs").close();
  });

  test("answers for a finished run until it is rebuilt", async () => {
    const { store, stateDir } = testStore();
    await finishedRun(store);
    alterIndex(stateDir, "UPDATE runs SET record = json_set(record, '$.label', 'stale')").close();
    expect((await store.history.list()).runs[0].label).toBe("stale");
    expect(await store.history.reindex()).toBe(1);
    expect((await store.history.list()).runs[0].label).toBe("a change");
  });
});

describe.each(STORES)("the %s store's prune", (_, testStore) => {
  async function runsAged(...days: number[]) {
    const { store, stateDir } = testStore();
    const ids = days.map((age) => newRunId(new Date(Date.now() - age * 86_400_000)));
    for (const id of ids) renameSync((await finishedRun(store)).path, join(stateDir, "runs", id));
    return { store, stateDir, ids };
  }

  test.each([
    [{ keep: 1 }, 1],
    [{ keep: 9 }, 4],
    [{ olderThanDays: 7 }, 2],
    [{ keep: 3, olderThanDays: 7 }, 3],
    [{ keep: 1, olderThanDays: 7 }, 2],
  ])("%o keeps the newest %i", async (rule, kept) => {
    const { store, stateDir, ids } = await runsAged(0, 6.9, 7.1, 40);
    expect(await store.history.prune(rule)).toMatchObject({ removed: ids.slice(kept), kept });
    expect(readdirSync(join(stateDir, "runs"))).toHaveLength(kept);
    expect(await listedIds(store)).toEqual(ids.slice(0, kept));
  });

  test("removes damaged runs, but neither a running one nor what isn't a run", async () => {
    const { store, stateDir } = testStore();
    const running = await runningRun(store);
    const damaged = await interruptedRun(store);
    for (const name of ["manifest.json", "lock"]) writeFileSync(join(damaged.path, name), "junk");
    const foreign = join(stateDir, "runs", "experiment-1");
    mkdirSync(foreign);
    expect(await store.history.prune({ keep: 0 })).toMatchObject({
      removed: [damaged.runId],
      running: [running.runId],
    });
    expect(await listedIds(store)).toEqual([running.runId]);
    expect(existsSync(foreign)).toBe(true);
  });

  test.each([{}, { keep: -1 }, { keep: Number.NaN }])("refuses the rule %o", async (rule) => {
    const { store, ids } = await runsAged(1);
    await expect(store.history.prune(rule)).rejects.toThrow(InputError);
    expect(await listedIds(store)).toEqual(ids);
  });
});
