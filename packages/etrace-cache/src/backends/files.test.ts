import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { createTempFolder } from "@revtrace/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { PRReviewETraceStore } from "../index.ts";
import { bump, CLEAN } from "../patches.fixture.ts";

const change = (name = "flask") => ({ prSignature: bump("1.0", "1.1", name), review: CLEAN });
const GARBAGE = '{"format":"revtrace-etrace-cache","version":1,"records":[{"id":'.repeat(20);

const WRITER = `
  import { PRReviewETraceStore } from "../index.ts";
  import { bump, CLEAN } from "../patches.fixture.ts";
  const [options, name] = process.argv.slice(1);
  for (let index = 0; index < 15; index++) {
    const store = new PRReviewETraceStore(JSON.parse(options));
    store.onWarning(console.log);
    await store.store({ prSignature: bump("1.0", "1.1", name + index), review: CLEAN });
    await store.close();
  }
`;

function setUp(option) {
  const folder = createTempFolder();
  onTestFinished(() => folder[Symbol.dispose]());
  const path = join(folder.path, "cache");
  const warnings = [];
  function open() {
    const store = new PRReviewETraceStore({ [option]: path });
    store.onWarning((message) => warnings.push(message));
    onTestFinished(() => store.close());
    return store;
  }
  const setAside = () =>
    readdirSync(folder.path)
      .filter((name) => /damaged-\w+$/.test(name))
      .map((name) => readFileSync(join(folder.path, name), "utf8"));
  return { path, warnings, open, setAside };
}

function execute(path, sql) {
  const database = new DatabaseSync(path);
  database.exec(sql);
  database.close();
}

describe.each(["savePath", "sqlitePath"])("a cache at a %s", (option) => {
  it("shows one store what another wrote", async () => {
    const { open } = setUp(option);
    const [reader, writer] = [open(), open()];
    for (const name of ["flask", "trio"]) {
      expect((await reader.recall(change(name))).tier).not.toBe("skeleton");
      await writer.store(change(name));
      expect((await reader.recall(change(name))).tier).toBe("skeleton");
    }
  });

  it.each([
    ["new", undefined],
    ["damaged", GARBAGE],
  ])("loses nothing when four processes write at once to a %s file", async (_, contents) => {
    const { path, open, setAside } = setUp(option);
    if (contents) writeFileSync(path, contents);
    const args = ["--conditions=@revtrace/source", "--input-type=module", "--eval", WRITER];
    const outputs = await Promise.all(
      ["a", "b", "c", "d"].map((name) =>
        promisify(execFile)(process.execPath, [...args, JSON.stringify({ [option]: path }), name], {
          cwd: import.meta.dirname,
        }),
      ),
    );
    const warnings = outputs.flatMap(({ stdout }) => stdout.split("\n").filter(Boolean));
    expect(warnings).toEqual(contents ? [expect.stringContaining("is damaged")] : []);
    expect((await open().statistics()).etraces).toBe(60);
    expect(setAside()).toEqual(contents ? [contents] : []);
  });

  it("sets a damaged file aside on a lookup, and works on", async () => {
    const { path, open, warnings, setAside } = setUp(option);
    writeFileSync(path, GARBAGE);
    const store = open();
    expect((await store.recall(change())).tier).toBe("miss");
    await store.store(change());
    expect((await store.recall(change())).tier).toBe("skeleton");
    expect([setAside(), warnings.length]).toEqual([[GARBAGE], 1]);
  });

  it("sets a file aside that was cut in half", async () => {
    const { path, open, setAside } = setUp(option);
    const store = open();
    await store.store(change());
    await store.close();
    const whole = readFileSync(path);
    writeFileSync(path, whole.subarray(0, whole.length / 2));
    expect((await open().recall(change())).tier).toBe("miss");
    expect(setAside()).toHaveLength(1);
  });

  it("starts afresh on an empty file, and when its file is deleted", async () => {
    const { path, open, warnings } = setUp(option);
    writeFileSync(path, "");
    const store = open();
    await store.store(change());
    rmSync(join(path, ".."), { recursive: true });
    await store.store(change("trio"));
    expect([(await open().statistics()).etraces, warnings]).toEqual([1, []]);
  });

  it("leaves a newer release's file alone", async () => {
    const { path, open, warnings, setAside } = setUp(option);
    const first = open();
    await first.store(change());
    await first.close();
    if (option === "sqlitePath") execute(path, "PRAGMA user_version = 2");
    else writeFileSync(path, '{"format":"revtrace-etrace-cache","version":2,"shards":[]}');
    const before = readFileSync(path);

    const store = open();
    expect((await store.recall(change())).tier).toBe("miss");
    await store.store(change("trio"));
    await expect(store.clear()).rejects.toThrow("newer release");
    expect(warnings).toEqual(Array(2).fill(expect.stringContaining("newer release")));
    expect([readFileSync(path).equals(before), setAside()]).toEqual([true, []]);
  });

  it("costs only warnings when its path is a folder", async () => {
    const { path, open, warnings, setAside } = setUp(option);
    mkdirSync(path);
    const store = open();
    await store.store(change());
    await store.putResults([{ key: "k", repository: "", paths: [], value: 1 }]);
    expect((await store.recall(change())).tier).toBe("miss");
    expect((await store.getResults("", ["k"])).size).toBe(0);
    expect([warnings.length, setAside()]).toEqual([4, []]);
  });
});

it("leaves another program's database alone", async () => {
  const { path, open, warnings } = setUp("sqlitePath");
  execute(path, "CREATE TABLE orders (id)");
  const before = readFileSync(path);
  await open().store(change());
  expect(warnings).toEqual([expect.stringContaining("another program's database")]);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it.each([
  ["another program's JSON", (path) => writeFileSync(path, '{ "name": "my-package" }')],
  ["a database", (path) => execute(path, "CREATE TABLE orders (id)")],
])("leaves %s at a savePath alone", async (_, create) => {
  const { path, open, warnings } = setUp("savePath");
  create(path);
  const before = readFileSync(path);
  await open().store(change());
  expect(warnings).toEqual([expect.stringContaining("another kind of file")]);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it("loses nothing when one store writes through a link to another's file", async () => {
  const { path, open } = setUp("savePath");
  await open().store(change());
  symlinkSync(path, `${path}.link`);
  const stores = [open(), new PRReviewETraceStore({ savePath: `${path}.link` })];
  await Promise.all(
    Array.from({ length: 20 }, (_, index) => stores[index % 2].store(change(`name${index}`))),
  );
  expect((await open().statistics()).etraces).toBe(21);
});

it("waits for a process that holds the lock, and loses nothing when that is killed", async () => {
  const { path, open, warnings } = setUp("savePath");
  const holding = `
    import { withFileLock } from "./files.ts";
    await withFileLock(process.argv[1], () => new Promise((resolve) => {
      console.log("held");
      // A promise that nothing can settle would be collected, and the lock with it.
      process.stdin.on("end", resolve).resume();
    }));
  `;
  const holder = spawn(process.execPath, ["--input-type=module", "--eval", holding, path], {
    cwd: import.meta.dirname,
  });
  onTestFinished(() => holder.kill());
  await once(holder.stdout, "data");
  const writes = Array.from({ length: 8 }, (_, index) => open().store(change(`name${index}`)));
  await setTimeout(100);
  expect((await open().statistics()).etraces).toBe(0);
  holder.kill("SIGKILL");
  await Promise.all(writes);
  expect([(await open().statistics()).etraces, warnings]).toEqual([8, []]);
});

it("creates a database, and its log, that only their owner can read", async () => {
  using folder = createTempFolder();
  const sqlitePath = join(folder.path, "etrace.sqlite");
  const store = new PRReviewETraceStore({ sqlitePath });
  await store.store(change());
  const modes = [sqlitePath, `${sqlitePath}-wal`].map((file) => statSync(file).mode & 0o777);
  await store.close();
  expect(modes).toEqual([0o600, 0o600]);
});
