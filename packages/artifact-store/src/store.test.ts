import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  finishedRun,
  interruptedRun,
  report,
  runningRun,
  stageResult,
  temporaryFolder,
  testStore,
} from "./testing.ts";

async function refusal(attempt: Promise<unknown>): Promise<string> {
  const error = await attempt.catch((caught) => caught);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

/** Runs `body` with a `store` in a process that stays alive, and gives what it returned or threw. */
function inProcess(stateDir: string, body: string) {
  const script = `
    import { openRunStore } from ${JSON.stringify(new URL("index.ts", import.meta.url))};
    const store = openRunStore(${JSON.stringify(stateDir)});
    process.stdin.resume();
    console.log(await (async () => { ${body} })().catch((error) => error.message));`;
  const child = spawn(process.execPath, [
    "-C",
    "@revtrace/source",
    "--input-type=module",
    "-e",
    script,
  ]);
  onTestFinished(() => void child.kill());
  return { child, answer: once(child.stdout, "data").then(([data]) => String(data).trim()) };
}

describe("open", () => {
  test("finds a run by id, start, end, `latest` or path", async () => {
    const { store } = testStore();
    const { runId, path } = await finishedRun(store);
    const latest = await finishedRun(store);
    for (const reference of [
      runId,
      runId.slice(0, -1),
      runId.slice(-6),
      path,
      `${path}/report.json`,
    ]) {
      expect((await store.open(reference)).runId).toBe(runId);
    }
    expect((await store.open("latest")).runId).toBe(latest.runId);
    expect((await store.open()).runId).toBe(latest.runId);
  });

  test("says what to do about a name that fits no run, or several", async () => {
    const { store, stateDir } = testStore();
    const { runId } = await finishedRun(store);
    await finishedRun(store);
    const archive = join(stateDir, "run.zip");
    writeFileSync(archive, "PK");
    expect(await refusal(store.open("nope"))).toMatch(/revtrace runs/);
    expect(await refusal(store.open(""))).toMatch(/empty/);
    expect(await refusal(store.open("2"))).toContain(runId);
    expect(await refusal(store.open(archive))).toMatch(/unpack/);
    expect(await refusal(store.open(join(stateDir, "runs")))).toMatch(/holds 2 runs/);
    expect(await refusal(store.open(stateDir))).toMatch(/`stateDir`/);
  });

  test("reads a download that was unpacked a level down, and writes nothing to it", async () => {
    const original = await finishedRun(testStore().store);
    const download = temporaryFolder();
    cpSync(original.path, join(download, "review"), { recursive: true });
    rmSync(join(download, "review", "lock"));
    const before = readdirSync(download, { recursive: true });

    const run = await testStore().store.open(download);
    expect(await run.readReport()).toEqual(await original.readReport());
    expect(await run.results()).toEqual([stageResult()]);
    await run.write(stageResult({ unit: 7 }));
    expect(readdirSync(download, { recursive: true })).toEqual(before);
  });

  test.each([
    ["manifest.json", "{", /damaged.*delete the folder/],
    ["manifest.json", '{"schemaVersion": 3}', /format 3, from a newer release\. Upgrade/],
    ["report.json", '{"schemaVersion": 2}', /format 2, from a newer release\. Upgrade/],
  ])("refuses a %s of %s", async (file, text, message) => {
    const { store } = testStore();
    const { path, runId } = await finishedRun(store);
    writeFileSync(join(path, file), text);
    expect(await refusal(store.open().then((run) => run.readReport()))).toMatch(message);
    expect(await refusal(store.resume(runId).then((run) => run.readReport()))).toMatch(message);
  });
});

describe("resume", () => {
  test("picks the latest run that is neither finished nor running", async () => {
    const { store } = testStore();
    await interruptedRun(store);
    const wanted = await interruptedRun(store);
    await finishedRun(store);
    await runningRun(store);
    const run = await store.resume();
    expect(run.runId).toBe(wanted.runId);
    await run.finish(report());
    expect(await (await store.open(wanted.runId)).readReport()).toEqual(report());
  });

  test("returns a finished run only when it is named", async () => {
    const { store } = testStore();
    const finished = await finishedRun(store);
    expect(await refusal(store.resume())).toMatch(/waiting to be resumed/);
    const run = await store.resume(finished.runId);
    expect(await run.readReport()).toEqual(await finished.readReport());
  });

  test("writes a damaged report again", async () => {
    const { store, warnings } = testStore();
    writeFileSync(join((await finishedRun(store)).path, "report.json"), "");
    const run = await store.resume();
    expect(await run.readReport()).toBeUndefined();
    await run.finish(report());
    expect(await (await store.open()).readReport()).toEqual(report());
    expect(warnings).toEqual([expect.stringMatching(/report\.json is damaged/)]);
  });

  test("finishes a downloaded run where it lies", async () => {
    const download = temporaryFolder();
    cpSync((await interruptedRun(testStore().store)).path, download, { recursive: true });
    const { store, stateDir } = testStore();
    await (await store.resume(download)).finish(report());
    expect(await (await store.open(download)).readReport()).toEqual(report());
    expect(existsSync(stateDir)).toBe(false);
  });

  test("refuses a run that a live process holds, and takes it at once after kill -9", async () => {
    const { store, stateDir } = testStore();
    const result = stageResult({ status: "running" });
    const { child, answer } = inProcess(
      stateDir,
      `const run = await store.create({ label: "a change", request: {} });
       await run.write(${JSON.stringify(result)});
       return run.runId;`,
    );
    const runId = await answer;
    expect(await refusal(store.resume(runId))).toMatch(/Another process is working/);
    expect((await store.history.list()).runs[0].status).toBe("running");

    child.kill("SIGKILL");
    await once(child, "exit");
    expect((await store.history.list()).runs[0].status).toBe("interrupted");
    const run = await store.resume();
    expect(await run.read(result)).toEqual(result);
    await run.release();
  });

  test("of several processes that race, exactly one wins", async () => {
    const { store, stateDir } = testStore();
    const { runId } = await interruptedRun(store);
    const body = `await store.resume("${runId}"); return "won";`;
    const answers = await Promise.all([1, 2, 3].map(() => inProcess(stateDir, body).answer));
    const refused = expect.stringMatching(/^Another process/);
    expect(answers.sort()).toEqual([refused, refused, "won"]);
  });
});

test("several processes finish runs and read the history at once", async () => {
  const { store, stateDir } = testStore();
  const body = `
    for (let count = 0; count < 10; count += 1) {
      const run = await store.create({ label: "a change", request: {} });
      await run.finish(${JSON.stringify(report())});
      await store.history.stats();
    }
    return "done";`;
  const answers = await Promise.all([1, 2, 3].map(() => inProcess(stateDir, body).answer));
  expect(answers).toEqual(["done", "done", "done"]);
  expect(await store.history.stats()).toMatchObject({ finishedRuns: 30, unfinishedRuns: 0 });
});
