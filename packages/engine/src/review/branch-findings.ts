import { relative } from "node:path";
import { type BranchPosition, openFindingsAt } from "@revtrace/artifact-store/internal";
import type { Report } from "@revtrace/core";
import type { ChangeInput } from "@revtrace/stages";
import { findRepository, type Repository } from "@revtrace/workspace";
import type { LocalAddress } from "../change/change.ts";
import { findStateFolder, type Setup } from "../setup.ts";
import { toHandedOn } from "./hand-on.ts";
import type { OpenChange } from "./open-change.ts";
import type { RunRequest } from "./request.ts";

/** The findings that are open on a local change's branch, and the name that they are kept under. */
export async function readOpenFindings(
  setup: Setup,
  { address, repository }: OpenChange,
): Promise<{ earlier: ChangeInput["earlier"]; branch: string } | undefined> {
  if (!address || !repository) return undefined;
  const state = findStateFolder(setup, repository);
  const ref = await repository.branchAt(address.selection.head ?? "HEAD");
  // Repositories may share a state folder. A relative path still holds when the two move together.
  const branch = `${relative(state, repository.commonDir)}:${ref ?? "HEAD"}`;
  const position = await findPosition(address, repository);
  const earlier = openFindingsAt(state, branch, setup.warn).read(describeSpan(address), position);
  return { earlier, branch };
}

/** Hands a finished review's findings on to the next one on its branch. */
export async function keepOpenFindings(
  setup: Setup,
  state: string,
  { branch, source: address, settings }: RunRequest,
  report: Report,
): Promise<void> {
  if (branch === undefined || !address) return;
  // A run can be resumed after its repository is gone, and its report must not be lost to that.
  const position = await findRepository(address.root)
    .then((repository) => repository && findPosition(address, repository))
    .catch(() => undefined);
  const handedOn = toHandedOn(report, settings.instructions);
  await openFindingsAt(state, branch, setup.warn).update(describeSpan(address), handedOn, position);
}

/** Merged commits are left out, or their findings would follow every later branch. */
async function findPosition(
  { selection, revisions: { base, head } }: LocalAddress,
  repository: Repository,
): Promise<BranchPosition> {
  const isUncommitted = head === "working-tree" || head === "index";
  const commit = (isUncommitted ? await repository.headCommit() : head) ?? base;
  const ref = await repository.branchAt(selection.head ?? "HEAD");
  const unmerged = await repository.listUnmergedCommits(base, commit, ref);
  const editsOnBase = `${base}+uncommitted`;
  return {
    current: commit === base ? [commit, editsOnBase] : [commit],
    history: [...unmerged, editsOnBase],
  };
}

function describeSpan({ revisions: { base, head } }: LocalAddress): string {
  return `${base}..${head === "working-tree" || head === "index" ? head : "commit"}`;
}
