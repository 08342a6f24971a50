import { type Finding, listPlaces, type Phrase, type Scratch, wordProblem } from "@revtrace/core";
import { compareSeverity, formatList, phrase, setting } from "@revtrace/core/internal";
import { isMasked } from "@revtrace/secrets";
import { decideReadBy } from "../review/nodes/validate.ts";
import type { ActiveRun, Resources, StageBody } from "../review/run.ts";
import { type ShownFile, shownFile, suggestedEdit } from "./edits.ts";
import { type FixState, type FixTools, leftAlone, type Settled } from "./state.ts";

const MOST_PLACES_NAMED = 10;
const NEEDS_A_MODEL = phrase`Only a model can write or validate this fix. Name one with ${setting.provider}.`;
const STAND_IN = "The mock provider is a stand-in that can neither write nor validate a fix.";
const MODEL_FREE =
  "No model validated these fixes: only the analyzers' own suggestions were tried, and only the analyzers reviewed them.";

/** Groups the findings' places by file, and settles those that can't be tried. */
export function groupStage({ scratch }: FixTools): StageBody<FixState> {
  return async (state, resources) => {
    const { run } = resources;
    const findings = state.findings.flatMap(listPlacesToFix);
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
        const obstacle = file ? obstacleTo(finding, file, resources) : refusal;
        if (obstacle) settled.push(leftAlone(finding, wordProblem(obstacle, run.settingNames)));
        return !obstacle;
      });
      if (group.length > 0) groups.push(group);
    }
    const lack = findings.length > 0 && explainMissingModel(resources);
    return {
      groups,
      settled,
      warnings: decideReadBy(resources) === "analyzers" && groups.length > 0 ? [MODEL_FREE] : [],
      failures: lack ? [resources.fail(new Error(lack))] : [],
    };
  };
}

/** Each place is edited and judged as a finding of its own, and is told of the others. */
function listPlacesToFix(finding: Finding): Finding[] {
  const places = listPlaces(finding);
  if (places.length === 1) return places;
  const byPath = Map.groupBy(places, ({ path }) => path);
  const all = formatList(
    places.map(({ path, line }) => `${path}:${line}`),
    MOST_PLACES_NAMED,
  );
  return places.map((place) => ({
    ...place,
    explanation: `${place.explanation}\n\nOne root cause is at ${all}. Other files are fixed separately.`,
    // One edit may mend several places in a file, so the model writes theirs together.
    suggestion: byPath.get(place.path)?.length === 1 ? place.suggestion : null,
  }));
}

/** Learns the secrets of all files first, so that a copy is masked whichever file is shown first. */
async function learnSecrets(
  findings: readonly Finding[],
  scratch: Scratch,
  { masker }: ActiveRun,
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

/** Undefined when there is a real model, or when none was asked for. */
function explainMissingModel({ services, run }: Resources): string | undefined {
  if (services.missingModelAdvice === undefined)
    return run.models?.main.standIn ? STAND_IN : undefined;
  return `No model is configured. ${services.missingModelAdvice}`;
}

function obstacleTo(finding: Finding, file: ShownFile, resources: Resources): Phrase | undefined {
  if (finding.verdict === "unverified") return "The review gave it no verdict.";
  if (explainMissingModel(resources)) return NEEDS_A_MODEL;
  if (resources.run.models) return undefined;
  const byAnalyzer = resources.services.analyzers.some(({ name }) => name === finding.source);
  return byAnalyzer && suggestedEdit(file, finding) ? undefined : NEEDS_A_MODEL;
}

/** For a file that the group stage has let through. */
export async function readLines(scratch: Scratch, path: string): Promise<string[]> {
  const read = await scratch.read(path);
  if ("refusal" in read) throw new Error(read.refusal);
  return read.lines;
}

/** The one file that a trial's findings are in. */
export async function readShownFile(
  scratch: Scratch,
  findings: Finding[],
  run: ActiveRun,
): Promise<ShownFile> {
  const path = findings[0]?.path ?? "";
  return shownFile(path, await readLines(scratch, path), run.masker);
}
