// Runs Revtrace and other reviewers on the same real changes, against one scripted model.
import { mkdtempDisposable } from "node:fs/promises";
import { availableParallelism, cpus, homedir, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { errorMessage } from "@revtrace/core/internal";
import { Command, InvalidArgumentError, Option } from "commander";
import { type Chosen, listChanges, manyFiles, type Rule, twoLines } from "./changes.ts";
import { FAULTS, type FaultName, type FaultResult, tryFault } from "./faults.ts";
import { checkOutcome, startRig } from "./rig.ts";
import { type Measured, measureSeries, SCENARIOS, SERIES } from "./scenarios.ts";
import { changesTable, faultsTable, figuresTable, targetsTable } from "./tables.ts";
import { TARGET_DELAY_MS } from "./targets.ts";
import type { Tool } from "./tool.ts";
import { agenticPrReviewer } from "./tools/agentic-pr-reviewer.ts";
import { openCodeReview, openCodeReviewStepwise } from "./tools/open-code-review.ts";
import { prAgent } from "./tools/pr-agent.ts";
import { revtrace } from "./tools/revtrace.ts";

const CONTENDERS = [revtrace, openCodeReview, openCodeReviewStepwise, prAgent, agenticPrReviewer];

function list(flags: string, description: string, names: string[]): Option {
  return new Option(flags, description).choices(names).default(names, "all");
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

const program = new Command("peers")
  .argument("<folder>", "holds one clone for each history")
  .addOption(
    list(
      "--tools <names...>",
      "who reviews",
      CONTENDERS.map(({ name }) => name),
    ),
  )
  .addOption(list("--scenarios <names...>", "what to run", [...Object.keys(SCENARIOS), "faults"]))
  .option("--delay <ms>", "for each model call; 0 skips those runs", upTo(10_000), TARGET_DELAY_MS)
  .option("--repeats <n>", "runs with an instant model; 0 skips them", upTo(100), 7)
  .option("--percentile <n>", "which of the changes that fit a rule, by size", upTo(100), 50)
  .option("--peers <dir>", "where peers are installed", join(homedir(), ".cache/revtrace-peers"))
  .option("--python <file>", "a Python 3.12", "python3.12")
  .option("--keep <dir>", "save each run's requests, replies and output")
  .parse();
const flags = program.opts<{
  tools: string[];
  scenarios: string[];
  delay: number;
  repeats: number;
  percentile: number;
  peers: string;
  python: string;
  keep?: string;
}>();
if (flags.delay === 0 && flags.repeats === 0)
  program.error("With --delay 0 and --repeats 0 nothing would run. Raise one of them.");

function readHistories(folder: string): ReturnType<typeof listChanges> {
  try {
    return listChanges(resolve(folder));
  } catch {
    return program.error(`${folder} must hold clones named reviewdog, httpx, fastify and hono.`);
  }
}

const changes = readHistories(program.args[0] ?? "");
const choices = new Map<Rule, Chosen>();
function chosenBy(rule: Rule): Chosen {
  const chosen = choices.get(rule) ?? rule(changes, flags.percentile);
  choices.set(rule, chosen);
  return chosen;
}

await using scratch = await mkdtempDisposable(join(tmpdir(), "revtrace-peers-"));
await using rig = await startRig(scratch.path, flags.keep);
const places = { peers: resolve(flags.peers), scratch: scratch.path, python: flags.python };

const tools: Tool[] = [];
const roster: string[] = [];
const asked = CONTENDERS.filter(({ name }) => flags.tools.includes(name));
for (const { name, version, prepare } of asked) {
  let stage = "installed";
  try {
    const tool = await prepare(places);
    stage = "run";
    // An untimed review, which fills the compile cache and the system's file cache.
    const trial = { label: "warm-up", tool, change: chosenBy(twoLines).change, outcome: {} };
    checkOutcome(await rig.run({ ...trial, home: await rig.emptyHome(), delayMs: 0 }), {});
    tools.push(tool);
    roster.push(`- ${name} ${version}`);
  } catch (error) {
    const reason = errorMessage(error).replace(/\s+/g, " ");
    roster.push(`- ${name} ${version} **could not be ${stage}**: ${reason}`);
  }
}
// The stepwise script is there for the targets, which are about the two-line change.
const usualTools = tools.filter(({ name }) => name !== openCodeReviewStepwise.name);

const settings = { scenarios: flags.scenarios, delayMs: flags.delay, repeats: flags.repeats };
const results: Measured[] = [];
for (const series of SERIES) {
  const names = series.steps
    .map(({ name }) => name)
    .filter((name) => flags.scenarios.includes(name));
  if (names.length === 0) continue;
  console.error(`Measuring: ${names.join(", ")}`);
  const entrants = names.includes("finding") ? tools : usualTools;
  results.push(...(await measureSeries(rig, entrants, series, chosenBy(series.rule), settings)));
}

const faults: FaultResult[] = [];
for (const fault of flags.scenarios.includes("faults")
  ? (Object.keys(FAULTS) as FaultName[])
  : []) {
  console.error(`Fault: ${fault}`);
  for (const tool of usualTools) {
    const reaction = await tryFault(rig, tool, chosenBy(manyFiles).change, fault);
    faults.push({ fault, tool: tool.name, reaction });
  }
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
const sections = [
  `${machine}, load ${loadavg()[1]?.toFixed(1)}. ${flags.delay} ms a call.`,
  roster.join("\n"),
];
if (results.length > 0) {
  sections.push("### The changes", changesTable(results));
  sections.push("### Cost and speed", figuresTable(results));
  sections.push("### Targets", targetsTable(results, flags.delay));
}
if (faults.length > 0) sections.push("### Faults", faultsTable(faults));
console.log(sections.join("\n\n"));

const outcomes = [
  ...results.flatMap(({ byTool }) => [...byTool.values()]),
  ...faults.map(({ reaction }) => reaction),
];
const anyFailed = outcomes.some((outcome) => typeof outcome === "object" && "error" in outcome);
if (anyFailed || tools.length < asked.length) process.exitCode = 1;
