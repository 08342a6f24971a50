import { compareSeverity, type Finding, type Scratch } from "@revtrace/core";
import { isMasked } from "@revtrace/secrets";
import { failureOf } from "../review/nodes/failure.ts";
import type { Run, StageBody } from "../review/run.ts";
import { type ShownFile, shownFile, suggestedEdit } from "./edits.ts";
import { type FixState, leftAlone, type Settled, type Workbench } from "./state.ts";

const NEEDS_A_MODEL = "Only a model can write or validate this fix. Name one with --provider.";
const STAND_IN = "The mock provider is a stand-in that can neither write nor validate a fix.";
const MODEL_FREE =
  "No model validated these fixes: only the analyzers' own suggestions were tried, and only the analyzers reviewed them.";

/** Groups the findings by file, and settles those that can't be tried. */
export function groupStage({ scratch }: Workbench): StageBody<FixState> {
  return async ({ findings }, { run }) => {
    await learnSecrets(findings, scratch, run);
    const masked = await run.masker.maskDeep(findings);
    const ranked = masked.toSorted((a, b) => compareSeverity(a.severity, b.severity));
    const groups: Finding[][] = [];
    const settled: Settled[] = [];
    for (const [path, ofFile] of Map.groupBy(ranked, (finding) => finding.path)) {
      const read = await scratch.read(path);
      const file = "lines" in read && shownFile(path, read.lines, run.masker);
      const refusal = "refusal" in read ? read.refusal : undefined;
      const group = ofFile.filter((finding) => {
        const obstacle = file ? obstacleTo(finding, file, run) : refusal;
        if (obstacle) settled.push(leftAlone(finding, obstacle));
        return !obstacle;
      });
      if (group.length > 0) groups.push(group);
    }
    const lack = findings.length > 0 && lackOf(run);
    return {
      groups,
      settled,
      warnings: run.reader.kind === "analyzers" && groups.length > 0 ? [MODEL_FREE] : [],
      failures: lack
        ? [failureOf(new Error(lack), { stage: "group", unit: null, round: 0 }, run)]
        : [],
    };
  };
}

/** Of every file at once, so that a copy is masked whichever file is shown first. */
async function learnSecrets(
  findings: readonly Finding[],
  scratch: Scratch,
  { masker }: Run,
): Promise<void> {
  const texts: string[] = [];
  for (const [path, ofFile] of Map.groupBy(findings, (finding) => finding.path)) {
    const read = await scratch.read(path);
    if ("lines" in read) texts.push(read.lines.join("\n"));
    const isNamedHere = "lines" in read && masker.learn(read.lines.join("\n"), { path });
    // The review may have had the name from a deleted line or a description, which a fix lacks.
    if (!isNamedHere && ofFile.some(({ excerpt }) => excerpt.some(({ text }) => isMasked(text))))
      masker.assumeLostValues();
  }
  await masker.learnAround(texts);
}

/** Why the model that was meant to be there isn't. */
function lackOf({ reader }: Run): string | undefined {
  if (reader.kind === "missing") return `No model is configured. ${reader.advice}`;
  return reader.kind === "model" && reader.panel.main.standIn ? STAND_IN : undefined;
}

function obstacleTo(finding: Finding, file: ShownFile, run: Run): string | undefined {
  if (finding.verdict === "unverified") return "The review gave it no verdict.";
  if (lackOf(run)) return NEEDS_A_MODEL;
  if (run.reader.kind === "model") return undefined;
  const byAnalyzer = run.analyzers.some(({ name }) => name === finding.source);
  return byAnalyzer && suggestedEdit(file, finding) ? undefined : NEEDS_A_MODEL;
}

/** For a file that the group stage has let through. */
export async function readLines(scratch: Scratch, path: string): Promise<string[]> {
  const read = await scratch.read(path);
  if ("refusal" in read) throw new Error(read.refusal);
  return read.lines;
}
