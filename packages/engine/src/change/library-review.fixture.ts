import { createContextSource } from "@revtrace/analyzers";
import type { Report } from "@revtrace/core";
import { connectModel } from "@revtrace/models";
import { type ChangeInput, createReviewer, type ReviewerOptions } from "@revtrace/stages";
import { lensReply, type ModelRequest, reviewScript, startModelServer } from "@revtrace/testkit";
import { type ChangeSelection, findRepository } from "@revtrace/workspace";

type ToolCall = { name: string; args: Record<string, unknown> };
type Options = Pick<ReviewerOptions, "workspace" | "etraceStore"> & { toolCalls?: ToolCall[] };

export interface Reviewed {
  report: Report;
  /** Everything that the model was sent. */
  sent: string;
  toolAnswers: string[];
  /** Each file's coverage and reason, by path. */
  coverage: Record<string, string>;
}

/** As a program that follows the library's example does it, with no options for safety. */
export async function reviewRepository(
  folder: string,
  selection: ChangeSelection = {},
  options: Options = {},
): Promise<Reviewed & { diff: string }> {
  const repository = await findRepository(folder);
  if (!repository) throw new Error(`${folder} is not a repository.`);
  const { diff, revisions } = await repository.readChange({ base: "main", ...selection });
  const workspace = repository.workspaceAt(revisions);
  return { diff, ...(await reviewChange({ diff }, { ...options, workspace })) };
}

export async function reviewChange(
  change: ChangeInput,
  { toolCalls, ...options }: Options = {},
): Promise<Reviewed> {
  const logic = ({ messages }: ModelRequest) =>
    toolCalls && !messages.some(({ role }) => role === "tool") ? { toolCalls } : lensReply();
  await using server = await startModelServer(reviewScript({ logic }));
  const baseUrl = server.baseUrl("openai-compatible");
  const choice = {
    provider: "openai-compatible",
    id: "test",
    baseUrl,
    contextWindow: 128_000,
  } as const;
  const connection = await connectModel(choice, {});
  const reviewer = createReviewer({ ...connection, context: createContextSource(), ...options });
  const report = await reviewer.review(change);
  const messages = server.requests.flatMap((request) => request.messages);
  return {
    report,
    sent: messages.map(({ text }) => text).join("\n"),
    toolAnswers: messages.filter(({ role }) => role === "tool").map(({ text }) => text),
    coverage: Object.fromEntries(
      report.files.map(({ path, coverage, reason }) => [path, `${coverage}: ${reason}`]),
    ),
  };
}
