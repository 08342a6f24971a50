import { relative } from "node:path";
import { openFindingsAt } from "@revtrace/artifact-store/internal";
import type { Report } from "@revtrace/core";
import type { Repository } from "@revtrace/workspace";
import { type StateOptions, stateFolder } from "../context.ts";
import type { OpenChange } from "../change/local.ts";
import type { RepositorySource, RunRequest } from "./request.ts";

/** A local change with the findings that are open on its branch, and the name that they go under. */
export async function withOpenFindings(
  change: OpenChange,
  repository: Repository | undefined,
  options: StateOptions,
): Promise<{ change: OpenChange; branch?: string }> {
  const { source } = change;
  if (!source || !repository) return { change };
  const state = stateFolder(options, repository);
  const ref = await repository.branchAt(source.selection.head ?? "HEAD");
  // Repositories may share a state folder. A relative path still holds when the two move together.
  const branch = `${relative(state, repository.commonDir)}:${ref ?? "HEAD"}`;
  const earlier = openFindingsAt(state, branch, warn).read(describeSpan(source));
  return { change: { ...change, input: { ...change.input, earlier } }, branch };
}

/** Hands a finished review's findings on to the next one on its branch. */
export async function keepOpenFindings(
  state: string,
  { branch, source }: RunRequest,
  report: Report,
): Promise<void> {
  if (branch === undefined || !source) return;
  await openFindingsAt(state, branch, warn).update(describeSpan(source), report);
}

function describeSpan({ revisions: { base, head } }: RepositorySource): string {
  return `${base}..${head === "working-tree" || head === "index" ? head : "commit"}`;
}
