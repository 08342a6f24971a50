import type { FileDiff } from "@revtrace/core";
import type { STAGE_NAMES } from "@revtrace/core/internal";
import { touchesAttackSurface } from "../change/attack-surface.ts";
import { isTrivial } from "../change/trivial.ts";
import type { ReviewSettings } from "../shared/options.ts";
import type { Rules } from "../shared/rules.ts";
import { ADVICE_CONCERNS } from "./advice.ts";
import { writeLensTask } from "./instructions.ts";

/** What decides which lenses read a unit. */
export interface UnitTraits {
  files: readonly FileDiff[];
  effort: ReviewSettings["effort"];
  /** The team asks for the security lens here, whatever the code looks like. */
  wantsSecurity: boolean;
}

/** One reading of a unit by a model. */
export interface Lens {
  /** The `source` of its findings, and its key in `stageModels`. */
  name: string;
  /** The name of its node in the graph. */
  stage: string;
  task: string;
  /** For a lens that the config adds: what it looks for, which the verifier must know too. */
  concern?: string | undefined;
  appliesTo(unit: UnitTraits): boolean;
}

/** Its name must be in `STAGE_NAMES`, which keeps a team's own lens from taking it. */
type BuiltInLens = Omit<Lens, "stage"> & { name: (typeof STAGE_NAMES)[number] };

const GENERAL = `Work out what it means to do, then take each hunk in turn:
- Before and after: which inputs, states or callers now get another result? Was each difference meant? What was each deleted check, call, branch or ordering there for?
- New code: run it on empty, null, zero, first, last, duplicate, huge and malformed values, on each variant that the types or the language allow, and a second time. Look for a wrong operator, variable, unit or order.
- Both ends: does each call match what the callee really does? Do the callers, overrides, readers of stored data and other platforms still get what they rely on?
- Completeness: does it do all that its description, names and docs say, on every path? Did a sibling case need the same edit?
- Failure and time: an error that is swallowed or newly escapes, cleanup skipped on an early exit, stale or shared state, a missing await, a race, work that grows far faster than its input.
- Hostile input: injection, missing authorisation, leaked secrets, insecure defaults.
Don't stop at the first defect. A verifier checks each claim, so report every one for which you can name the trigger, each once. Many changes have none.`;

/** For the general lens, once it has read the unit. */
export const FURTHER_LOOK_TASK = writeLensTask(
  `You take a further look at this change, for the defects that the reviews before you missed. They tend to lie in the hunks and on the paths that no finding mentions. ${GENERAL}`,
);

const SECURITY_TASK =
  writeLensTask(`You take a further look at this change, as its security reviewer. Follow untrusted data from where it enters to where it is used:
- Injection into SQL, a shell, a path, HTML, a template, a fetched URL, a deserialiser or eval, and unchecked sizes or lifetimes of memory.
- Authentication or authorisation that is missing, weakened or comes too late, including access to another user's objects.
- Secrets or personal data that leak into logs, errors, URLs or responses.
- Insecure defaults: verification turned off, weak or predictable cryptography, wide permissions or origins, debug modes, code fetched from an untrusted or look-alike source.
Then read it once more for defects of any other kind that were missed, since nobody else will.`);

const needsOneLook = ({ files, effort }: UnitTraits): boolean =>
  effort === "low" || files.every(isTrivial);

export const LOGIC_LENS = "logic";
export const SECURITY_LENS = "security";
/** Reads as `logic` does, but no built-in lens follows it. Its own name lets it have a cheaper model. */
export const COMBINED_LENS = "combined";

/** To add a lens, add a row. The graph, the plan and the keys of `stageModels` all follow this table. */
const BUILT_IN_LENSES: readonly BuiltInLens[] = [
  {
    name: LOGIC_LENS,
    task: writeLensTask(`You review this change for defects of every kind. ${GENERAL}`),
    appliesTo: (unit) => !needsOneLook(unit),
  },
  {
    name: COMBINED_LENS,
    task: writeLensTask(`You alone review this change, for defects of every kind. ${GENERAL}`),
    appliesTo: needsOneLook,
  },
  {
    name: SECURITY_LENS,
    task: SECURITY_TASK,
    appliesTo: (unit) =>
      !needsOneLook(unit) &&
      (unit.effort === "high" || unit.wantsSecurity || unit.files.some(touchesAttackSurface)),
  },
];

const BUILT_IN_NAMES: string[] = BUILT_IN_LENSES.map(({ name }) => name);

/** The built-in stages that call a model. */
export const MODEL_STAGES = [...BUILT_IN_NAMES, "skeleton", "adapt", "verify", "synthesise"];

/** The built-in lenses, and then those that the config adds. */
export function listLenses(rules: Rules): Lens[] {
  return [
    ...BUILT_IN_LENSES.map((lens) => ({ ...lens, stage: lens.name })),
    ...rules.lenses.map(({ name, instructions, appliesTo }): Lens => {
      const concern = instructions ?? ADVICE_CONCERNS[name];
      return {
        name,
        // A node can't share its name with a key of the state.
        stage: `lens_${name}`,
        task: writeLensTask(
          `You take a further look at this change, for one concern of its team: ${name}. Report what the team would want changed for it, even if it is no defect.\n${concern}`,
        ),
        concern,
        appliesTo: ({ files }) => files.some(({ path }) => appliesTo(path)),
      };
    }),
  ];
}

/** A general lens reads a unit first, and the others see what it found. */
export function isGeneral(stage: string): boolean {
  return stage === LOGIC_LENS || stage === COMBINED_LENS;
}

export function isBuiltIn(stage: string): boolean {
  return BUILT_IN_NAMES.includes(stage);
}

/** Only its source tells a tool's finding from a lens's, so a name that both have counts as the lens's. */
export function withoutLensNames(names: readonly string[], rules: Rules): string[] {
  const lenses = ["skeleton", ...listLenses(rules).map(({ name }) => name)];
  return names.filter((name) => !lenses.includes(name));
}
