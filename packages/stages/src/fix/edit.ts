import { isDeepStrictEqual } from "node:util";
import type { Finding, LineEdit } from "@revtrace/core";
import { findAnswer } from "../findings/replies.ts";
import type { StageBody } from "../review/run.ts";
import {
  makeEdit,
  overlaps,
  placeQuote,
  type ShownFile,
  suggestedEdit,
  withEdits,
} from "./edits.ts";
import { readShownFile } from "./group.ts";
import { EDITOR_INSTRUCTIONS, EditorReply, editorMessage, findRoom } from "./prompts.ts";
import { type Attempt, type FixTools, leftAlone, type Settled, type Trial } from "./state.ts";

type Edited = Pick<Trial, "edits" | "attempts" | "settled">;

const OVERLAP = "Its suggestion overlaps another, and only a model can join the two.";

/** Takes the exact suggestions, and has the model write the rest. */
export function editStage({ scratch }: FixTools): StageBody<Trial> {
  return async ({ attempts }, { run, ask, fail }) => {
    const findings = attempts.map(({ finding }) => finding);
    const file = await readShownFile(scratch, findings, run);
    const { rest, ...exact } = takeSuggestions(file, findings);
    const without = (reason: string): Edited => ({
      ...exact,
      settled: rest.map((finding) => leftAlone(finding, reason)),
    });
    if (rest.length === 0 || !run.models) return without(OVERLAP);

    try {
      const reply = await ask({
        name: "editor",
        instructions: EDITOR_INSTRUCTIONS,
        message: editorMessage(file, rest, exact.edits, findRoom(run)),
        reply: EditorReply,
        mayUseTools: true,
        findGap: (value) => takeReply(file, rest, exact.edits, value).gaps.join("; ") || undefined,
      });
      const { gaps, ...written } = takeReply(file, rest, exact.edits, reply);
      return { ...written, attempts: [...exact.attempts, ...written.attempts] };
    } catch (error) {
      const failure = fail(error);
      return { ...without(`No edit was written. ${failure.message}`), failures: [failure] };
    }
  };
}

/** Findings that share a line and disagree on it go to the model together. */
export function takeSuggestions(
  file: ShownFile,
  findings: readonly Finding[],
): Omit<Edited, "settled"> & { rest: Finding[] } {
  const offers = findings.map((finding) => ({ finding, edit: suggestedEdit(file, finding) }));
  const exact = offers.flatMap(({ finding, edit }) => {
    if (!edit) return [];
    const rivals = offers.filter((it) => it.finding.side === "new" && overlaps(it.finding, edit));
    return rivals.every((it) => isDeepStrictEqual(it.edit, edit)) ? { finding, edit } : [];
  });
  const edits = exact.map(({ edit }) => edit);
  return {
    edits: withEdits([], edits) ?? [],
    attempts: exact.map(({ finding }) => ({ finding, editedBy: "suggestion" })),
    rest: findings.filter((finding) => !exact.some((it) => it.finding === finding)),
  };
}

/** A finding gets all of its edits or none. */
export function takeReply(
  file: ShownFile,
  findings: readonly Finding[],
  taken: readonly LineEdit[],
  { fixes }: EditorReply,
): Edited & { gaps: string[] } {
  let edits = [...taken];
  const attempts: Attempt[] = [];
  const settled: Settled[] = [];
  const gaps: string[] = [];
  for (const [at, finding] of findings.entries()) {
    const fix = findAnswer(fixes, at);
    if (fix?.edits.length === 0) {
      settled.push(leftAlone(finding, `The model made no edit: ${fix.reason}`));
      continue;
    }
    const joined = fix ? joinFix(file, edits, fix) : "it is missing, or given twice";
    if (typeof joined === "string") {
      gaps.push(`the fix for finding ${at + 1} can't be used, as ${joined}`);
      settled.push(leftAlone(finding, `The model's edit can't be used: ${joined}.`));
    } else {
      edits = joined;
      attempts.push({ finding, editedBy: "model" });
    }
  }
  return { edits, attempts, settled, gaps };
}

function joinFix(
  file: ShownFile,
  edits: readonly LineEdit[],
  fix: EditorReply["fixes"][number],
): LineEdit[] | string {
  const more: LineEdit[] = [];
  for (const replacement of fix.edits) {
    const span = placeQuote(file, replacement.old, replacement.line);
    if (!span) return "the lines that it quotes are not in the file";
    const made = makeEdit(file, span, replacement.new);
    if ("problem" in made) return made.problem;
    more.push(made.edit);
  }
  return withEdits(edits, more) ?? "it overlaps another edit";
}
