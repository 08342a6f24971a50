import { relative } from "node:path";
import { openFindingsAt } from "@revtrace/artifact-store/internal";
import type { Report } from "@revtrace/core";
import type { ChangeInput } from "@revtrace/stages";
import type { Repository } from "@revtrace/workspace";
import type { Change, RepositorySource } from "../change/change.ts";
import { type Context, findStateFolder } from "../context.ts";
import type { RunRequest } from "./request.ts";

/** The findings that are open on a local change's branch, and the name that they are kept under. */
export async function readOpenFindings(
  context: Context,
  { source }: Change,
  repository: Repository | undefined,
): Promise<{ earlier: ChangeInput["earlier"]; branch: string } | undefined> {
  if (!source || !repository) return undefined;
  const state = findStateFolder(context, repository);
  const ref = await repository.branchAt(source.selection.head ?? "HEAD");
  // Repositories may share a state folder. A relative path still holds when the two move together.
  const branch = `${relative(state, repository.commonDir)}:${ref ?? "HEAD"}`;
  const earlier = openFindingsAt(state, branch, context.warn).read(describeSpan(source));
  return { earlier, branch };
}

/** Hands a finished review's findings on to the next one on its branch. */
export async function keepOpenFindings(
  context: Context,
  state: string,
  { branch, source }: RunRequest,
  report: Report,
): Promise<void> {
  if (branch === undefined || !source) return;
  await openFindingsAt(state, branch, context.warn).update(describeSpan(source), report);
}

function describeSpan({ revisions: { base, head } }: RepositorySource): string {
  return `${base}..${head === "working-tree" || head === "index" ? head : "commit"}`;
}
