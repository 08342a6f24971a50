import {
  FileContext,
  type FileDiff,
  type ReviewState,
  readInBatches,
  type Workspace,
} from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { filesInScope, pathsWith } from "../../change/classify.ts";
import { isPureRename } from "../../change/moves/moves.ts";
import { withoutOutputs } from "../../change/notebook/outputs.ts";
import { applyViews, findSampledPaths } from "../../change/views.ts";
import { editedGuidelineWarnings, readGuidelines } from "../../context/guidelines.ts";
import { findMentions } from "../../context/mentions.ts";
import { findTies } from "../../context/ties.ts";
import { computeContextBudget } from "../../runtime/budget/token-limits.ts";
import { maskSnippet } from "../../shared/masks.ts";
import { countTokens } from "../../shared/tokens.ts";
import type { StageBody } from "../run.ts";
import type { PlanState } from "./unparsed.ts";

/** Only the start of a file is read for its imports. */
const HEAD_CHARS = 20_000;

/**
 * Gathers what the models need beside the diff: related code, the team's rules, and which changed
 * files depend on each other.
 */
export const contextStage: StageBody<PlanState> = async (state, { services, run, fail }) => {
  if (!run.models) return {};
  const { workspace, context } = services;
  const { limits } = run.models;
  const toRead = pathsWith("reviewed", state.coverage);
  const files = state.files.filter((file) => toRead.has(file.path)).map(applyViews(state.views));
  const unread = filesInScope(state).filter((file) => !toRead.has(file.path));
  const parsed = files.filter(({ path }) => !state.unparsed?.has(path));
  // A quick plan that parses no file skips ties, which would only regroup its units.
  const toTie = parsed.length > 0 ? files : [];
  const bare = (): Partial<ReviewState> => ({
    fileContexts: files.map(({ path }) => ({ path, snippets: [] })),
    ties: findTies(toTie, () => undefined, unread),
  });
  if (!workspace) return bare();

  const paths = files.map((file) => file.path);
  const sampled = findSampledPaths(state.views);
  const edited = parsed.filter((file) => !isPureRename(file) && !sampled.has(file.path));
  const budget = { tokensFor: (file: FileDiff) => computeContextBudget(file, limits), countTokens };
  try {
    const [contexts = [], mentions, read, heads] = await Promise.all([
      edited.length > 0 ? context?.contextOf(edited, withoutOutputs(workspace), budget) : [],
      findMentions(parsed, workspace, run.masker),
      readGuidelines(paths, workspace, services.rules.ignores),
      readFileHeads(toTie, workspace),
    ]);
    const related = new Map(
      contexts.map(({ path, snippets }) => [path, snippets.map(maskSnippet)]),
    );
    const fileContexts = paths.map((path) => {
      const snippets = [...(mentions.get(path) ?? []), ...(related.get(path) ?? [])];
      return FileContext.parse({ path, snippets });
    });
    const ties = findTies(toTie, (path) => heads.get(path), unread);
    const { guidelines } = read;
    const warnings = [...editedGuidelineWarnings(state.files, guidelines), ...read.warnings];
    return { fileContexts, guidelines, ties, warnings };
  } catch (cause) {
    const message = `The code and rules around the change could not be read: ${errorMessage(cause)}`;
    return { ...bare(), failures: [fail(new Error(message))] };
  }
};

async function readFileHeads(
  files: FileDiff[],
  workspace: Workspace,
): Promise<Map<string, string>> {
  const heads = new Map<string, string>();
  for await (const [{ path }, text] of readInBatches(files, (it) =>
    workspace.readFile(it.path, "head"),
  )) {
    heads.set(path, text?.slice(0, HEAD_CHARS) ?? "");
  }
  return heads;
}
