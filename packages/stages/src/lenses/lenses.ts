import type { FileDiff } from "@revtrace/core";
import type { STAGE_NAMES } from "@revtrace/core/internal";
import { isTrivial } from "../change/trivial.ts";
import type { ReviewSettings } from "../shared/options.ts";
import type { Rules } from "../shared/rules.ts";
import { writeLensInstructions } from "./instructions.ts";

/** One reading of a unit by a model, for one kind of defect. */
export interface Lens {
  /** The `source` of its findings, and its key in `stageModels`. */
  name: string;
  instructions: string;
  /** Whether it reads a unit that holds these files. */
  appliesTo(files: readonly FileDiff[], effort: ReviewSettings["effort"]): boolean;
  /** Its summary says what the change is for, so it can stand as the unit's. */
  summarises?: boolean;
}

/** Its name must be in `STAGE_NAMES`, which keeps a team's own lens from taking it. */
type BuiltInLens = Lens & { name: (typeof STAGE_NAMES)[number] };

/** A lens with the name of its node in the graph. */
export type LensStage = Lens & { stage: string };

const SECURITY = `- Injection: untrusted data that reaches SQL, a shell, a path, HTML, a template, a fetched URL, a deserialiser or eval.
- Secrets or personal data that leak into logs, errors, URLs or responses.
- Insecure defaults: verification turned off, weak or predictable cryptography, wide permissions or origins, debug modes, code fetched from an untrusted or look-alike source.
- Authentication or authorisation that is missing, weakened or comes too late, including access to another user's objects.`;

const LOGIC = `- Off-by-one errors and edges: empty, zero, null, first, last, overflow.
- Wrong conditions: an inverted test, the wrong operator, variable, unit or order, a missing case.
- Errors that go unhandled or are swallowed, a missing await, a resource left open on a failing path.
- Races: shared state, check-then-act, work that is unsafe to repeat.
- Broken contracts: a changed signature, result, default or format that its users still rely on; code that doesn't do what its name or the description says; a test that can no longer fail.
- Work that grows far faster than its input.`;

const needsOneLens: Lens["appliesTo"] = (files, effort) =>
  effort === "low" || files.every(isTrivial);

/** Reads for every kind of defect, in place of the other built-in lenses. */
export const COMBINED_LENS: BuiltInLens = {
  name: "combined",
  instructions: writeLensInstructions(
    "You review a code change for defects of every kind. Work out what it means to do, then trace what it does on real and on hostile inputs.",
    `${LOGIC}\n${SECURITY}`,
  ),
  appliesTo: needsOneLens,
  summarises: true,
};

/** To add a lens, add a row. The graph, the plan and the keys of `stageModels` all follow this table. */
const BUILT_IN_LENSES: readonly BuiltInLens[] = [
  {
    name: "security",
    instructions: writeLensInstructions(
      "You review a code change for security defects. Follow untrusted data from where it enters to where it is used. Another reviewer covers its logic.",
      SECURITY,
    ),
    appliesTo: (files, effort) => !needsOneLens(files, effort),
  },
  {
    name: "logic",
    instructions: writeLensInstructions(
      "You review a code change for logic defects. Work out what it means to do, then trace what it does on real inputs. Another reviewer covers its security.",
      LOGIC,
    ),
    appliesTo: (files, effort) => !needsOneLens(files, effort),
    summarises: true,
  },
  COMBINED_LENS,
];

const BUILT_IN_NAMES: string[] = BUILT_IN_LENSES.map(({ name }) => name);

/** The built-in stages that call a model. */
export const MODEL_STAGES = [...BUILT_IN_NAMES, "skeleton", "adapt", "verify", "synthesise"];

/** The built-in lenses, and then the team's own. */
export function listLenses(rules: Rules): LensStage[] {
  return [
    ...BUILT_IN_LENSES.map((lens) => ({ ...lens, stage: lens.name })),
    ...rules.lenses.map(
      ({ name, instructions, appliesTo }): LensStage => ({
        name,
        // A node can't share its name with a key of the state.
        stage: `lens_${name}`,
        instructions: writeLensInstructions(
          `You review a code change for one concern of its team: ${name}. Other reviewers cover the rest.`,
          instructions,
        ),
        appliesTo: (files) => files.some(({ path }) => appliesTo(path)),
      }),
    ),
  ];
}

/** The stages with the combined lens in place of the built-in ones. */
export function combineLenses(stages: readonly string[]): string[] {
  return [COMBINED_LENS.name, ...stages.filter((stage) => !BUILT_IN_NAMES.includes(stage))];
}

/** Whether the summary from this source of findings can stand as its unit's. */
export function summarisesUnit(source: string): boolean {
  const lens = BUILT_IN_LENSES.find(({ name }) => name === source);
  return source === "skeleton" || lens?.summarises === true;
}

/** Only its source tells a tool's finding from a lens's, so a name that both have counts as the lens's. */
export function withoutLensNames(names: readonly string[], rules: Rules): string[] {
  const lenses = ["skeleton", ...listLenses(rules).map(({ name }) => name)];
  return names.filter((name) => !lenses.includes(name));
}
