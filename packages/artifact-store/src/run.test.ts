import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stageFileName } from "./layout.ts";
import { newRunId, parseStartTime } from "./run-id.ts";
import {
  finishedRun,
  interruptedRun,
  report,
  runningRun,
  stageResult,
  temporaryFolder,
  testStore,
} from "./testing.ts";

describe("artifacts", () => {
  test("another reader sees the manifest, the report and the results in order of start", async () => {
    const { store, warnings } = testStore();
    const run = await runningRun(store, "main...topic");
    const verify = stageResult({ stage: "verify", unit: 2, round: 1, startedAt: 30 });
    const parse = stageResult({ stage: "parse_diff", unit: null, startedAt: 10 });
    const logic = stageResult({ startedAt: 20 });
    await Promise.all([verify, parse, logic].map((result) => run.write(result)));
    await run.finish(report());

    const opened = await store.open();
    expect(opened.manifest).toMatchObject({
      label: "main...topic",
      request: { provider: "openai" },
    });
    expect(await opened.readReport()).toEqual(report());
    expect(await opened.results()).toEqual([parse, logic, verify]);
    expect(await opened.read({ stage: "verify", unit: 2, round: 0 })).toBeUndefined();
    expect(readdirSync(join(run.path, "stages"))).toEqual([
      "logic.unit-0.json",
      "parse_diff.json",
      "verify.unit-2.retry-1.json",
    ]);
    expect(warnings).toEqual([]);
  });

  test("the last write to a key wins, even when an earlier one is larger", async () => {
    const { store } = testStore();
    const run = await runningRun(store);
    for (let left = 20; left >= 0; left -= 1) {
      void run.write(stageResult({ output: { text: "x".repeat(left * 50_000) } }));
    }
    await run.flush();
    expect(await (await store.open()).results()).toEqual([stageResult({ output: { text: "" } })]);
  });

  test("runs that start together get their own folders", async () => {
    const { store } = testStore();
    const runs = await Promise.all(Array.from({ length: 30 }, () => runningRun(store)));
    await Promise.all(runs.map((run) => run.write(stageResult({ runId: run.runId }))));
    expect(new Set(runs.map((run) => run.path)).size).toBe(30);
    for (const { runId } of runs) {
      expect(await (await store.open(runId)).results()).toEqual([stageResult({ runId })]);
    }
  });

  test("ids sort by time, to the millisecond", async () => {
    const times = fc.tuple(fc.integer({ min: 0, max: 4e12 }), fc.integer({ min: 1, max: 2000 }));
    await fc.assert(
      fc.property(times, ([time, later]) => {
        const id = newRunId(new Date(time));
        expect(id < newRunId(new Date(time + later))).toBe(true);
        expect(parseStartTime(id)).toBe(time - (time % 1000));
      }),
      { seed: 1 },
    );
  });

  test("each key has its own file name, and none leaves the folder", async () => {
    const stage = fc.string({
      unit: fc.constantFrom("..", "/", "\\", "a", "A", "%", ".unit-1", "\0"),
    });
    const key = fc.record({ stage, unit: fc.option(fc.nat(2)), round: fc.nat(1) });
    await fc.assert(
      fc.property(fc.uniqueArray(key, { selector: (one) => JSON.stringify(one) }), (keys) => {
        const names = keys.map(stageFileName);
        expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(keys.length);
        for (const name of names) expect(name).toMatch(/^[\w%.-]+$/);
      }),
      { seed: 1 },
    );
  });

  test.each([
    ["cut short", '{"schemaVersion": 1, "ru', /damaged \(not JSON\)/],
    ["off its schema", '{"schemaVersion": 1}', /damaged \(fields/],
    ["from a newer release", '{"schemaVersion": 2}', /format 2, from a newer release/],
  ])("a stage file that is %s warns once and counts as absent", async (_, text, warning) => {
    const { store, warnings } = testStore();
    const { path } = await interruptedRun(store);
    writeFileSync(join(path, "stages", "logic.unit-0.json"), text);
    const run = await store.resume();
    expect(await run.read(stageResult())).toBeUndefined();
    expect(await run.results()).toEqual([]);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    await run.release();
  });

  test("stray files and a byte order mark change nothing", async () => {
    const { store, warnings } = testStore();
    const stages = join((await finishedRun(store)).path, "stages");
    const file = join(stages, "logic.unit-0.json");
    writeFileSync(file, `\ufeff${readFileSync(file, "utf8")}`);
    writeFileSync(`${file}.12345`, "{");
    writeFileSync(join(stages, "._logic.unit-0.json"), "\0");
    expect(await (await store.open()).results()).toEqual([stageResult()]);
    expect(warnings).toEqual([]);
  });
});

describe("a state folder that can't be written", () => {
  test("from the start costs one warning", async () => {
    const file = join(temporaryFolder(), "in-the-way");
    writeFileSync(file, "");
    const { store, warnings } = testStore(file);
    const run = await store.create({ label: "a change", request: null });
    await run.write(stageResult());
    await run.finish(report());
    expect(run.path).toBeNull();
    expect(await run.results()).toEqual([stageResult()]);
    expect(warnings).toEqual([expect.stringContaining("`stateDir`")]);
  });

  test("from mid-run costs one warning", async () => {
    const { store, warnings } = testStore();
    const run = await runningRun(store);
    await run.write(stageResult({ unit: 0 }));
    rmSync(run.path, { recursive: true });
    writeFileSync(run.path, "");
    await Promise.all([1, 2].map((unit) => run.write(stageResult({ unit }))));
    expect(await run.read(stageResult({ unit: 3 }))).toBeUndefined();
    await run.finish(report());
    expect((await run.results()).map(({ unit }) => unit)).toEqual([0, 1, 2]);
    expect(await run.readReport()).toEqual(report());
    expect(warnings).toHaveLength(1);
  });
});

describe("privacy", () => {
  test("only the user can enter the folders", async () => {
    const { store, stateDir } = testStore();
    const run = await finishedRun(store);
    for (const folder of [stateDir, run.path, join(stateDir, "history")]) {
      expect(statSync(folder).mode & 0o077).toBe(0);
    }
  });

  test("git ignores the state and nothing else, even at the root of a work tree", async () => {
    const root = temporaryFolder();
    execFileSync("git", ["init", "--quiet", root]);
    writeFileSync(join(root, "new.ts"), "");
    await finishedRun(testStore(root).store);
    expect(execFileSync("git", ["-C", root, "status", "--porcelain", "-uall"]).toString()).toBe(
      "?? new.ts\n",
    );
  });

  test("reading creates nothing", async () => {
    const { store, stateDir } = testStore();
    await expect(store.open()).rejects.toThrow(/no runs in/);
    expect((await store.history.list()).runs).toEqual([]);
    expect(existsSync(stateDir)).toBe(false);
  });
});
