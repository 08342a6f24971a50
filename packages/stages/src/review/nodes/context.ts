import {
  FileContext,
  type FileDiff,
  type ReviewState,
  readInBatches,
  type Workspace,
} from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { filesInScope } from "../../change/classify.ts";
import { isPureRename } from "../../change/moves/moves.ts";
import { withoutOutputs } from "../../change/notebook/outputs.ts";
import { applyViews, findSampledPaths } from "../../change/views.ts";
import {
  editedGuidelineWarnings,
  linkedGuidelineWarnings,
  readGuidelines,
} from "../../context/guidelines.ts";
import { findMentions } from "../../context/mentions.ts";
import { findTies } from "../../context/ties.ts";
import { computeContextBudget } from "../../runtime/token-limits.ts";
import { maskSnippet } from "../../shared/masks.ts";
import { countTokens } from "../../shared/tokens.ts";
import { type RunContext, requireModels, type StageBody, toFailure } from "../run.ts";
import type { PlanState } from "./sketch.ts";

/** Only the start of a file is read for its imports. */
const HEAD_CHARS = 20_000;

/**
 * Gathers what the models need beside the diff: related code, the team's rules, and which changed
 * files depend on each other.
 */
export const contextStage: StageBody<PlanState> = async (state, { services, run }) => {
  if (!run.models) return {};
  const toRead = new Set(
    state.coverage.filter((f) => f.coverage === "reviewed").map((f) => f.path),
  );
  const files = state.files.filter((file) => toRead.has(file.path)).map(applyViews(state.views));
  const unread = filesInScope(state).filter((file) => !toRead.has(file.path));
  const bare = (): Partial<ReviewState> => ({
    fileContexts: files.map(({ path }) => ({ path, snippets: [] })),
    ties: needsTies(files, state) ? findTies(files, () => undefined, unread) : [],
  });
  if (!services.workspace) return bare();
  try {
    return await fromRepository({ files, unread }, state, services.workspace, { services, run });
  } catch (cause) {
    const error = new Error(
      `The code and rules around the change could not be read: ${errorMessage(cause)}`,
    );
    return {
      ...bare(),
      failures: [toFailure(error, { stage: "context", unit: null, round: 0 }, run)],
    };
  }
};

async function fromRepository(
  { files, unread }: Record<"files" | "unread", FileDiff[]>,
  state: PlanState,
  workspace: Workspace,
  { services, run }: RunContext,
): Promise<Partial<ReviewState>> {
  const paths = files.map((file) => file.path);
  const tokensFor = (file: FileDiff): number =>
    computeContextBudget(file, requireModels(run).limits);
  const parsed = files.filter(({ path }) => !state.sketched?.has(path));
  const sampled = findSampledPaths(state.views);
  const edited = parsed.filter((file) => !isPureRename(file) && !sampled.has(file.path));
  const code = withoutOutputs(workspace);
  const [contexts = [], mentions, guidelines, ties] = await Promise.all([
    edited.length > 0 ? services.context?.contextOf(edited, code, { tokensFor, countTokens }) : [],
    findMentions(parsed, workspace, run.masker),
    readGuidelines(paths, workspace),
    needsTies(files, state)
      ? readFileHeads(paths, workspace).then((heads) =>
          findTies(files, (path) => heads.get(path), unread),
        )
      : [],
  ]);
  const snippets = new Map(contexts.map((context) => [context.path, context.snippets]));
  return {
    fileContexts: paths.map((path) =>
      FileContext.parse({
        path,
        snippets: [...(mentions.get(path) ?? []), ...(snippets.get(path)?.map(maskSnippet) ?? [])],
      }),
    ),
    guidelines,
    ties,
    warnings: [
      ...editedGuidelineWarnings(state.files),
      ...(await linkedGuidelineWarnings(paths, workspace)),
    ],
  };
}

/** A quick plan that sketches every file skips ties, which would only regroup its units. */
function needsTies(files: readonly FileDiff[], { sketched }: PlanState): boolean {
  return files.some(({ path }) => !sketched?.has(path));
}

async function readFileHeads(
  paths: readonly string[],
  workspace: Workspace,
): Promise<Map<string, string | undefined>> {
  const heads = new Map<string, string | undefined>();
  for await (const [path, text] of readInBatches(paths, (it) => workspace.readFile(it, "head"))) {
    heads.set(path, text?.slice(0, HEAD_CHARS));
  }
  return heads;
}
