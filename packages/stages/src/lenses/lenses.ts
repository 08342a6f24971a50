import type { FileDiff } from "@revtrace/core";
import type { Decision } from "@revtrace/etrace-cache";
import { isTrivial } from "../change/trivial.ts";
import type { Run } from "../review/run.ts";
import type { Rules } from "../shared/rules.ts";
import type { UnitState } from "../units/unit-state.ts";
import { extraLensInstructions, LENS_INSTRUCTIONS } from "./instructions.ts";

export interface Lens {
  name: string;
  /** An extra lens gets a prefix, since a node can't share its name with a key of the state. */
  stage: string;
  instructions: string;
}

export function allLenses(rules: Rules): Lens[] {
  return [
    ...Object.entries(LENS_INSTRUCTIONS).map(([name, instructions]) => ({
      name,
      stage: name,
      instructions,
    })),
    ...rules.lenses.map(({ name, instructions }) => ({
      name,
      stage: extraStageOf(name),
      instructions: extraLensInstructions(name, instructions),
    })),
  ];
}

/** The stages of the lenses that read these files in a full review. */
export function lensesFor(files: readonly FileDiff[], { settings, rules }: Run): string[] {
  const single = settings.effort === "low" || files.every(isTrivial);
  const extra = rules.lenses.filter((lens) => files.some(({ path }) => lens.appliesTo(path)));
  return [
    ...(single ? ["combined"] : ["security", "logic"]),
    ...extra.map(({ name }) => extraStageOf(name)),
  ];
}

/** A finding's source is all that tells a tool's from a lens's, so a shared name counts as a lens's. */
export function withoutLensNames(names: readonly string[], rules: Rules): string[] {
  const lenses = ["skeleton", ...allLenses(rules).map(({ name }) => name)];
  return names.filter((name) => !lenses.includes(name));
}

/** Adapted findings need one call to check them, beside the team's own lenses. */
export function lensesNow({
  unit,
  hint,
  round,
}: Pick<UnitState, "unit" | "hint" | "round">): string[] {
  if (hint?.tier !== "adapt" || round > 0) return unit.lenses;
  return ["combined", ...unit.lenses.filter((stage) => !(stage in LENS_INSTRUCTIONS))];
}

/** A full review hears only of the bug patterns, never that something like it was fine. */
export function steppedDown(hint: Decision): Decision {
  return { ...hint, tier: "pattern", past: [] };
}

function extraStageOf(name: string): string {
  return `lens_${name}`;
}
