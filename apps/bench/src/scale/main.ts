/** The built CLI's time and memory on large inputs, against a scripted model. Needs GNU time. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Report, ReviewPlan } from "@revtrace/core";
import { createTempFolder, startModelServer } from "@revtrace/testkit";
import { program } from "commander";
import { readDiff } from "../histories.ts";
import type { Interval } from "../peers/figures.ts";
import { runCommand } from "../peers/process.ts";
import { sum } from "../statistics.ts";
import { CASES, type Case } from "./cases.ts";
import { commitSides } from "./changes.ts";
import { FINDING_SCRIPT, meanInFlight, unevenScript } from "./model.ts";

const CLI = join(import.meta.dirname, "../../../cli/dist/bin.js");
const WIDTHS = [30, 7, 7, 6];
/** Passed, stopped by a finding, or partial, as with a line that no prompt can hold. */
const EXPECTED_EXITS = [0, 1, 3];

const { only = "" } = program
  .option("--only <pattern>", "the cases whose names match, such as ^lines/ or 100k")
  .parse()
  .opts<{ only?: string }>();

print("case", "step", "wall s", "MB", "result");
for (const each of CASES.filter(({ name }) => new RegExp(only).test(name))) await runCase(each);

async function runCase({ name, sides, steps, concurrency }: Case): Promise<void> {
  using repository = createTempFolder();
  commitSides(repository.path, sides());
  const diffFile = join(repository.path, "diff");
  writeFileSync(diffFile, readDiff({ repository: repository.path, base: "base", head: "head" }));
  const calls: Interval[] = [];
  await using server = await startModelServer(concurrency ? unevenScript(calls) : FINDING_SCRIPT);
  const common = [
    ...["--provider", "openai-compatible", "--base-url", server.baseUrl("openai-compatible")],
    ...["--model", "scripted", "--max-tokens", "1000000000", "--format", "json"],
    ...["--context-window", concurrency ? "16000" : "128000"],
    ...["--state-dir", join(repository.path, "state")],
    ...["--concurrency", String(concurrency ?? 8)],
  ];
  const fromGit = ["--repo", repository.path, "--base", "base", "--head", "head"];
  for (const step of steps) {
    const isDry = step === "diff" || step === "repo";
    const args = [...(step === "diff" ? ["--diff", diffFile] : fromGit), ...common];
    const { seconds, megabytes, json } = await measureCli(isDry ? [...args, "--dry-run"] : args);
    const flight = concurrency ? `, ${meanInFlight(calls, concurrency).toFixed(2)} in flight` : "";
    print(name, step, seconds.toFixed(2), megabytes.toFixed(0), describe(json, isDry) + flight);
  }
}

/** With none of the user's settings or keys. The memory is the largest process's peak. */
async function measureCli(args: readonly string[]) {
  using folder = createTempFolder();
  const figures = join(folder.path, "figures");
  const env = { PATH: process.env.PATH ?? "", HOME: folder.path };
  const { exitCode, stdout, stderr, wallMs } = await runCommand(
    { file: "time", args: ["-qo", figures, "-f", "%M", process.execPath, CLI, ...args], env },
    { cwd: folder.path, watchMemory: false },
  );
  if (!EXPECTED_EXITS.includes(exitCode) || stdout === "") {
    throw new Error(`The CLI exited with ${exitCode}: ${stderr.slice(-2000)}`);
  }
  const megabytes = (Number(readFileSync(figures, "utf8")) * 1024) / 1e6;
  return { seconds: wallMs / 1000, megabytes, json: JSON.parse(stdout) as unknown };
}

function describe(json: unknown, isDry: boolean): string {
  const result = isDry ? ReviewPlan.parse(json) : Report.parse(json);
  const { files, usage } = result;
  const lines = sum(files.map(({ additions, deletions }) => additions + deletions));
  const size = `${files.length} files, ${lines} lines, ${usage.calls} calls, ${usage.inputTokens} tokens`;
  if (!("status" in result)) return size;
  return `${result.status}, ${size}, ${result.etrace.reused} reused, ${result.findings.length} findings`;
}

function print(...cells: string[]): void {
  console.log(cells.map((cell, at) => cell.padEnd(WIDTHS[at] ?? 0)).join(" "));
}
