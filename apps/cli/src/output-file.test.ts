import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { writeOutputFile } from "./output-file.ts";

const MODULE = new URL("output-file.ts", import.meta.url).href;

/** Runs a shell's command line, in which `write FILE BYTES` calls `writeOutputFile`. */
function inShell(line, cwd) {
  const script = `const { writeOutputFile } = await import("${MODULE}");
    await writeOutputFile(process.argv[1], "x".repeat(process.argv[2]));`;
  const env = { PATH: process.env.PATH, NODE: process.execPath, SCRIPT: script };
  const write = `write() { "$NODE" --conditions=@revtrace/source --input-type=module -e "$SCRIPT" "$@"; }`;
  return spawnSync("sh", ["-c", `${write}; ${line}`], { cwd, env, encoding: "utf8" });
}

test("a write that stops halfway fails, and leaves the old file whole", () => {
  using folder = createTempFolder();
  writeFileSync(join(folder.path, "cache.json"), "old");
  expect(inShell("ulimit -f 8; write cache.json 100000", folder.path).stderr).toContain("EFBIG");
  expect(readFileSync(join(folder.path, "cache.json"), "utf8")).toBe("old");
  expect(readdirSync(folder.path)).toEqual(["cache.json"]);
});

test("a pipe and a redirected stdout are written to, and not replaced", () => {
  using folder = createTempFolder();
  const line = `write /dev/stdout 2 | cat; { write /dev/stdout 3; echo end; } >> log; cat log
    mkfifo pipe; write pipe 1 & cat pipe; wait`;
  expect(inShell(line, folder.path).stdout).toBe("xxxxxend\nx");
});

test("a link's target is replaced, and keeps its mode", async () => {
  using folder = createTempFolder();
  const [target, link] = [join(folder.path, "target"), join(folder.path, "link")];
  writeFileSync(target, "old", { mode: 0o600 });
  symlinkSync(target, link);
  await writeOutputFile(link, "new");
  expect([readFileSync(target, "utf8"), statSync(target).mode & 0o777]).toEqual(["new", 0o600]);
});
