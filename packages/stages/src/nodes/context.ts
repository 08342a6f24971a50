import {
  FileContext,
  type FileDiff,
  messageOf,
  type ReviewState,
  type Workspace,
} from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import pMap from "p-map";
import { estimateTokenCount } from "tokenx";
import { filesInScope } from "../change/classify.ts";
import {
  editedGuidelineWarnings,
  linkedGuidelineWarnings,
  readGuidelines,
} from "../context/guidelines.ts";
import { tiesOf } from "../context/ties.ts";
import { panelOf, type Run, type StageBody } from "../run.ts";
import { failureOf } from "./failure.ts";

/** A file's context may take this much, plus as much as its own diff, up to the limit. */
const LEAST_CONTEXT_TOKENS = 500;
const MOST_CONTEXT_TOKENS = 4000;
const CHARS_PER_TOKEN = 4;
/** Imports stand at the top. */
const HEAD_CHARS = 20_000;

/** Gathers what the reviewers need beside the diff: related code, the team's rules, and ties. */
export const contextStage: StageBody<ReviewState> = async (state, { run }) => {
  if (run.reader.kind !== "model") return {};
  const toRead = new Set(
    state.coverage.filter((f) => f.coverage === "reviewed").map((f) => f.path),
  );
  const files = state.files.filter((file) => toRead.has(file.path));
  const unread = filesInScope(state).filter((file) => !toRead.has(file.path));
  const bare = (): Partial<ReviewState> => ({
    fileContexts: files.map(({ path }) => ({ path, snippets: [] })),
    ties: tiesOf(files, () => undefined, unread),
  });
  if (!run.workspace) return bare();
  try {
    return await fromRepository({ files, unread }, state, run.workspace, run);
  } catch (cause) {
    const error = new Error(
      `The code and rules around the change could not be read: ${messageOf(cause)}`,
    );
    return {
      ...bare(),
      failures: [failureOf(error, { stage: "context", unit: null, round: 0 }, run)],
    };
  }
};

async function fromRepository(
  { files, unread }: Record<"files" | "unread", FileDiff[]>,
  state: ReviewState,
  workspace: Workspace,
  run: Run,
): Promise<Partial<ReviewState>> {
  const paths = files.map((file) => file.path);
  const most = Math.min(MOST_CONTEXT_TOKENS, panelOf(run).room.unitTokens / 4);
  const tokensFor = (file: FileDiff): number =>
    Math.floor(Math.min(LEAST_CONTEXT_TOKENS + charsIn(file) / CHARS_PER_TOKEN, most));
  const [contexts = [], guidelines, heads] = await Promise.all([
    run.context?.contextOf(files, workspace, { tokensFor, countTokens: estimateTokenCount }),
    readGuidelines(paths, workspace),
    pMap(paths, async (path) => [path, await headOf(path, workspace)] as const, {
      concurrency: 32,
    }),
  ]);
  const snippets = new Map(contexts.map((context) => [context.path, context.snippets]));
  const headByPath = new Map(heads);
  return {
    fileContexts: paths.map((path) =>
      masked(FileContext.parse({ path, snippets: snippets.get(path) ?? [] })),
    ),
    guidelines,
    ties: tiesOf(files, (path) => headByPath.get(path), unread),
    warnings: [
      ...editedGuidelineWarnings(state.files),
      ...(await linkedGuidelineWarnings(paths, workspace)),
    ],
  };
}

async function headOf(path: string, workspace: Workspace): Promise<string | undefined> {
  return (await workspace.readFile(path, "head"))?.slice(0, HEAD_CHARS);
}

function charsIn({ hunks }: FileDiff): number {
  return hunks.reduce(
    (sum, { lines }) => lines.reduce((n, { text }) => n + text.length + 2, sum),
    0,
  );
}

function masked({ path, snippets }: FileContext): FileContext {
  return {
    path,
    snippets: snippets.map((s) => ({ ...s, text: maskSecrets(s.text, { path: s.path }) })),
  };
}
