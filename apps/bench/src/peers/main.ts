// Runs Revtrace and other reviewers on the same real changes, against one scripted model.
import { mkdtempDisposable } from "node:fs/promises";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { errorMessage } from "@revtrace/core/internal";
import { Command, InvalidArgumentError, Option } from "commander";
import { findChange } from "./changes.ts";
import { FAULTS, type FaultName, type FaultResult, tryFault } from "./faults.ts";
import { checkOutcome, startRig } from "./rig.ts";
import { DELAY_MS, type Measured, measureSeries, SCENARIOS, SERIES } from "./scenarios.ts";
import { faultsTable, figuresTable, targetsTable } from "./tables.ts";
import type { Tool } from "./tool.ts";
import { agenticPrReviewer } from "./tools/agentic-pr-reviewer.ts";
import { openCodeReview, openCodeReviewStepwise } from "./tools/open-code-review.ts";
import { prAgent } from "./tools/pr-agent.ts";
import { revtrace } from "./tools/revtrace.ts";

const TOOLS = [revtrace, openCodeReview, openCodeReviewStepwise, prAgent, agenticPrReviewer];
const TOOL_NAMES = TOOLS.map(({ name }) => name);

function list(flags: string, description: string, names: string[]): Option {
  return new Option(flags, description).choices(names).default(names, "all");
}

function count(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

const program = new Command("peers")
  .argument("<folder>", "holds clones named reviewdog, httpx, fastify and hono")
  .addOption(list("--tools <names...>", "who reviews", TOOL_NAMES))
  .addOption(list("--scenarios <names...>", "what to run", [...Object.keys(SCENARIOS), "faults"]))
  .option("--repeats <n>", "runs with an instant model", count, 7)
  .option("--keep <dir>", "save each run's requests, replies and output")
  .parse();
const flags = program.opts<{
  tools: string[];
  scenarios: string[];
  repeats: number;
  keep?: string;
}>();
const folder = resolve(program.args[0] ?? "");

await using scratch = await mkdtempDisposable(join(tmpdir(), "revtrace-peers-"));
await using rig = await startRig(scratch.path, flags.keep);

const tools: Tool[] = [];
const roster: string[] = [];
for (const tool of TOOLS.filter(({ name }) => flags.tools.includes(name))) {
  try {
    // An untimed review, which installs the tool and fills the compile and file caches.
    const trial = { label: "warm-up", tool, change: findChange(folder, "twoLines"), outcome: {} };
    checkOutcome(await rig.run({ ...trial, home: await rig.emptyHome(), delayMs: 0 }), {});
    tools.push(tool);
    roster.push(`- ${tool.name} ${tool.version}`);
  } catch (error) {
    const reason = errorMessage(error).replace(/\s+/g, " ");
    roster.push(`- ${tool.name} ${tool.version} **could not be run**: ${reason}`);
  }
}
// The stepwise script is there for the targets, which are about the two-line change.
const usualTools = tools.filter((tool) => tool !== openCodeReviewStepwise);

const results: Measured[] = [];
for (const steps of SERIES) {
  const names = steps.flatMap(({ scenario }) => scenario ?? []);
  if (!names.some((name) => flags.scenarios.includes(name))) continue;
  console.error(`Measuring: ${names.join(", ")}`);
  const entrants = names.includes("finding") ? tools : usualTools;
  results.push(...(await measureSeries(rig, entrants, steps, { ...flags, folder })));
}

const faults: FaultResult[] = [];
const faultNames = flags.scenarios.includes("faults") ? (Object.keys(FAULTS) as FaultName[]) : [];
for (const fault of faultNames) {
  console.error(`Fault: ${fault}`);
  for (const tool of usualTools) {
    const reaction = await tryFault(rig, tool, findChange(folder, "manyFiles"), fault);
    faults.push({ fault, tool: tool.name, reaction });
  }
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
const sections = [
  `${machine}, load ${loadavg()[1]?.toFixed(1)}. ${DELAY_MS} ms a call.`,
  roster.join("\n"),
];
if (results.length > 0) {
  sections.push("### Cost and speed", figuresTable(results), "### Targets", targetsTable(results));
}
if (faults.length > 0) sections.push("### Faults", faultsTable(faults));
console.log(sections.join("\n\n"));

const outcomes = [
  ...results.flatMap(({ byTool }) => [...byTool.values()]),
  ...faults.map(({ reaction }) => reaction),
];
const anyFailed = outcomes.some((outcome) => typeof outcome === "object" && "error" in outcome);
if (anyFailed || tools.length < roster.length) process.exitCode = 1;
