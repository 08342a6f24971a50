import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PruneResult, RunList, RunStats } from "@revtrace/artifact-store";
import { Report } from "@revtrace/core";
import { createTempFolder, createTempRepository, startModelServer } from "@revtrace/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { runCli } from "../testing/cli.ts";

const repository = createTempRepository({ "app.js": "export const answer = 42;\n" });
const revtrace = (...args: string[]) => runCli(args, { cwd: repository.path });

async function jsonOf(...args: string[]) {
  return JSON.parse((await revtrace(...args, "--format", "json")).stdout);
}

function temporaryFolder() {
  const folder = createTempFolder();
  onTestFinished(folder[Symbol.dispose]);
  return folder.path;
}

/** A copy of the two runs, for a test that alters them. */
function copiedState() {
  const stateDir = temporaryFolder();
  cpSync(join(repository.path, ".git/revtrace/runs"), join(stateDir, "runs"), { recursive: true });
  return { flags: ["--state-dir", stateDir], latest: join(stateDir, "runs", second.runId) };
}

function editJson(file: string, fields: object) {
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...fields }));
}

let first: Report;
let second: Report;

beforeAll(async () => {
  repository.write({ "app.js": "export const answer = (request) => eval(request.body);\n" });
  first = Report.parse(await jsonOf("review", "--provider", "none"));
  second = Report.parse(await jsonOf("review", "--provider", "mock"));
});
afterAll(() => repository.remove());

describe("runs", () => {
  test("lists the repository's runs, newest first", async () => {
    const elsewhere = { cwd: temporaryFolder() };
    const { stdout } = await runCli(["runs", "--repo", repository.path], elsewhere);
    expect(stdout).toMatch(new RegExp(`${second.runId} +partial.*\n${first.runId} `));
    expect(RunList.parse(await jsonOf("runs", "--limit", "1"))).toMatchObject({
      total: 2,
      runs: [{ runId: second.runId, status: "partial", findings: second.findings.length }],
    });
  });

  test("never shows a blocked review as a pass, and keeps a hostile label as text", async () => {
    const { flags, latest } = copiedState();
    editJson(join(latest, "report.json"), { status: "success", passed: false });
    editJson(join(latest, "manifest.json"), { label: "\u001b[2Jmain\n::error::forged" });
    const { stdout } = await revtrace("runs", ...flags);
    expect(stdout).toContain(`${second.runId}  blocked`);
    expect(stdout).not.toContain("\u001b");
    expect(stdout).not.toMatch(/^::error/m);
  });

  test("prune needs a rule, and takes the shared flags on either side of its name", async () => {
    const { flags } = copiedState();
    expect(await revtrace("runs", "prune", ...flags)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("--keep"),
    });
    expect((await revtrace("runs", "prune", "--older-than", "1", ...flags)).stdout).toBe(
      "Removed 0 runs and kept 2 runs.\n",
    );
    const pruned = PruneResult.parse(await jsonOf("runs", ...flags, "prune", "--keep", "1"));
    expect(pruned.removed).toEqual([first.runId]);
    expect((await jsonOf("runs")).total).toBe(2);
  });

  test("a subcommand's --state-dir beats the variable", async () => {
    const { stdout } = await runCli(["runs", "reindex", ...copiedState().flags], {
      cwd: repository.path,
      env: { REVTRACE_STATE_DIR: temporaryFolder() },
    });
    expect(stdout).toBe("Indexed 2 runs.\n");
  });
});

describe("show", () => {
  test("prints a report again, and exits 0 whatever its status", async () => {
    expect(await jsonOf("show")).toEqual(second);
    expect(await jsonOf("show", first.runId.slice(-6))).toEqual(first);
    expect(await revtrace("show")).toMatchObject({ exitCode: 0, stderr: "" });
    expect(await revtrace("show", "nope")).toMatchObject({ exitCode: 2, stdout: "" });
  });

  test("writes the page of a downloaded run", async () => {
    const cwd = temporaryFolder();
    cpSync(copiedState().latest, join(cwd, "download", "review"), { recursive: true });
    const result = await runCli(["show", "download", "--format", "html", "--output", "run.html"], {
      cwd,
    });
    expect(result).toEqual({ exitCode: 0, stdout: "", stderr: "" });
    expect(readFileSync(join(cwd, "run.html"), "utf8")).toContain("app.js");
  });

  test("has only a timeline for an unfinished run", async () => {
    const { flags, latest } = copiedState();
    rmSync(join(latest, "report.json"));
    expect(await revtrace("show", ...flags)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`revtrace resume ${second.runId}`),
    });
    expect(await revtrace("show", "--timeline", ...flags)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("parse_diff"),
      stderr: expect.stringContaining("has not finished"),
    });
    const { rows } = await jsonOf("show", "--timeline", ...flags);
    expect(rows).toContainEqual(expect.objectContaining({ kind: "call", stage: "verify" }));
  });

  test("still prints the report when the stored diff is damaged", async () => {
    const { flags, latest } = copiedState();
    editJson(join(latest, "stages", "parse_diff.json"), { output: { files: [7] } });
    const { stdout, stderr } = await revtrace("show", "--format", "json", ...flags);
    expect(JSON.parse(stdout)).toEqual(second);
    expect(stderr).toContain("damaged");
  });
});

describe("stats", () => {
  test("counts a finding once, however often its change is reviewed", async () => {
    expect(first.findings).toHaveLength(1);
    const stats = RunStats.parse(await jsonOf("stats"));
    expect(stats).toMatchObject({ finishedRuns: 2, patterns: [], files: [] });
    expect(stats.groups).toHaveLength(2);
  });

  test("keeps to --since, and refuses what is no date", async () => {
    expect(await jsonOf("stats", "--since", "2020-01-01")).toMatchObject({ finishedRuns: 2 });
    expect((await revtrace("stats", "--since", "2999-01-01")).stdout).toMatch(
      /^No finished runs since 2999-01-01/,
    );
    expect(await revtrace("stats", "--since", "2026-02-30")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("is not a date. Give --since"),
    });
  });

  test("writes a page, and says what --all needs", async () => {
    const file = join(temporaryFolder(), "stats.html");
    expect((await revtrace("stats", "--format", "html", "--output", file)).stdout).toBe("");
    expect(readFileSync(file, "utf8")).toContain("<h1>Of 1 finding, 0 were fixed");
    expect(await revtrace("stats", "--all")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("--all needs a team's database"),
    });
  });

  test("names the stage whose model was slow", async () => {
    let delayMs = 0;
    await using server = await startModelServer(() => ({
      json: { summary: "", findings: [] },
      delayMs,
    }));
    const flags = ["--state-dir", temporaryFolder()];
    const model = ["--provider", "openai-compatible", "--model", "local"];
    const baseUrl = ["--base-url", server.baseUrl("openai-compatible")];
    for (delayMs of [0, 0, 3000])
      await revtrace("review", "--etrace=off", ...model, ...baseUrl, ...flags);
    const { stdout } = await revtrace("stats", ...flags);
    expect(stdout).toMatch(/lost the most time is (security|logic)/);
    expect(stdout).toContain("3 runs with openai-compatible local");
    expect(stdout).toContain("Total cost: unknown; no price is known for 3 runs.");
  });
});

test.each(["runs", "stats"])("%s says so when there are no runs", async (command) => {
  expect(await revtrace(command, "--state-dir", temporaryFolder())).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^No .*runs yet/),
  });
});
