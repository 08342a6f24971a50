/** The built CLI's time and memory on large inputs, against a scripted model. Needs GNU time. */
import { join, resolve } from "node:path";
import { Report, ReviewPlan } from "@revtrace/core";
import { createTempFolder, type ModelServer, startModelServer } from "@revtrace/testkit";
import { program } from "commander";
import { CASES, type Case, CONCURRENCY_CASES } from "./cases.ts";
import { type StoredChange, stored } from "./changes.ts";
import { madeUpCode } from "./made-up-code.ts";
import { type Measured, measureNode } from "./measure.ts";
import { type Call, FINDING_SCRIPT, meanInFlight, unevenScript } from "./model.ts";
import { realCode } from "./real-code.ts";

const flags = program
  .option("--only <pattern>", "the cases whose names match, such as ^lines/ or 100k")
  .option("--long", "also the slow cases, such as a million lines")
  .option("--steps <names...>", "of diff, repo and review")
  .option("--histories <folder>", "take the code from these clones, in place of made-up code")
  .option("--keep <folder>", "keep the generated repositories here, for the next run")
  .option("--profile <folder>", "write a CPU profile of each run here")
  .option("--cli <file>", "the bundle", join(import.meta.dirname, "../../../cli/dist/bin.js"))
  .parse()
  .opts<
    { cli: string; long?: true; steps?: string[] } & Partial<
      Record<"only" | "histories" | "keep" | "profile", string>
    >
  >();

const USUAL_DELAY_MS = 300;
const WIDTHS = [30, 7, 7, 7, 6];

using scratch = createTempFolder();
const corpus = flags.histories ? realCode(flags.histories) : madeUpCode;
const isChosen = ({ name, long }: Case): boolean =>
  new RegExp(flags.only ?? "").test(name) && (!long || flags.long === true);

print("case", "step", "wall s", "CPU s", "MB", "result");
for (const each of CASES.filter(isChosen)) await runSteps(each);
for (const each of CONCURRENCY_CASES.filter(isChosen)) await runAtConcurrency(each);

async function runSteps(each: Case): Promise<void> {
  const change = resolveChange(each);
  await using server = await startModelServer(FINDING_SCRIPT);
  using state = createTempFolder();
  const common = [...modelFlags(server, 128_000), "--state-dir", state.path];
  for (const step of each.steps.filter((it) => flags.steps?.includes(it) ?? true)) {
    const source = step === "diff" ? ["--diff", change.diffFile] : repositoryFlags(change);
    if (step !== "review") {
      await run(each.name, step, [...source, ...common, "--dry-run"], describePlan);
      continue;
    }
    await run(each.name, "review", [...source, ...common], describeReport);
    await run(each.name, "again", [...source, ...common], describeReport);
  }
}

async function runAtConcurrency(each: Case & { concurrency: number }): Promise<void> {
  const calls: Call[] = [];
  await using server = await startModelServer(unevenScript(USUAL_DELAY_MS, calls));
  using state = createTempFolder();
  const args = [
    ...repositoryFlags(resolveChange(each)),
    ...modelFlags(server, 16_000),
    ...["--state-dir", state.path, "--concurrency", String(each.concurrency)],
  ];
  await run(each.name, "review", args, (stdout) => {
    // The last call joins the summaries. The work runs out when each slot has one call left.
    const starts = calls.map(({ from }) => from).sort((a, b) => a - b);
    const steady = meanInFlight(calls, starts.at(-1 - each.concurrency) ?? 0);
    const overall = meanInFlight(calls, Math.max(...calls.map(({ to }) => to)));
    const flight = `${steady} while there is work, ${overall} overall, ${server.peakConcurrency} at most`;
    return `${describeReport(stdout)}; in flight ${flight}`;
  });
}

function resolveChange({ name, sides }: Case): StoredChange {
  const key = `${name} ${flags.histories ? "real" : "made up"}`;
  return stored(resolve(flags.keep ?? scratch.path), key, () => sides(corpus));
}

function repositoryFlags({ repository }: StoredChange): string[] {
  return ["--repo", repository, "--base", "base", "--head", "head"];
}

function modelFlags(server: ModelServer, window: number): string[] {
  return [
    ...["--provider", "openai-compatible", "--base-url", server.baseUrl("openai-compatible")],
    ...["--model", "scripted", "--context-window", String(window), "--format", "json"],
    ...["--max-tokens", "1000000000"],
  ];
}

async function run(
  name: string,
  step: string,
  args: string[],
  describe: (stdout: Measured["stdout"]) => string,
): Promise<void> {
  const file = `${name.replaceAll("/", "-")}-${step}.cpuprofile`;
  const profiling = flags.profile
    ? ["--cpu-prof", `--cpu-prof-dir=${resolve(flags.profile)}`, `--cpu-prof-name=${file}`]
    : [];
  const { seconds, cpuSeconds, megabytes, stdout } = await measureNode([
    ...profiling,
    resolve(flags.cli),
    ...args,
  ]);
  print(name, step, seconds.toFixed(2), cpuSeconds.toFixed(2), `${megabytes}`, describe(stdout));
}

function describePlan(stdout: string): string {
  const { files, usage } = ReviewPlan.parse(JSON.parse(stdout));
  return `${formatSize(files)}, ${usage.calls} calls, ${usage.inputTokens} tokens`;
}

function describeReport(stdout: string): string {
  const { status, files, findings, stages, usage, etrace } = Report.parse(JSON.parse(stdout));
  const lenses = stages.filter(({ name }) => ["security", "logic", "combined"].includes(name));
  const tokens = lenses.reduce((sum, { inputTokens }) => sum + (inputTokens ?? 0), 0);
  return `${status}, ${formatSize(files)}, ${etrace.reused} reused, ${findings.length} findings, ${usage.calls} calls, ${tokens} tokens to the lenses`;
}

function formatSize(files: Report["files"]): string {
  const lines = files.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0);
  return `${files.length} files, ${lines} lines`;
}

function print(...cells: string[]): void {
  console.log(cells.map((cell, at) => cell.padEnd(WIDTHS[at] ?? 0)).join(" "));
}
