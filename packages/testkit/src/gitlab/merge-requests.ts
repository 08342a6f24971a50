import { findMergeBase, listChangedFiles } from "../forge/history.ts";
import type { Forge, Pull } from "../forge/state.ts";
import {
  type Call,
  findMergeRequest,
  MERGE_REQUEST,
  PROJECT,
  PROJECT_ID,
  type Routes,
  sendPage,
} from "./call.ts";
import { toAccount } from "./state.ts";

export function findDiffRefs(
  forge: Forge,
  pull: Pull,
): Record<`${"base" | "start" | "head"}_sha`, string> {
  return { base_sha: findMergeBase(forge, pull), start_sha: pull.baseSha, head_sha: pull.headSha };
}

/** The files that GitLab lists, with no patch for one that is too large. */
export function listShownFiles({ env: { forge, state } }: Call, pull: Pull) {
  return listChangedFiles(forge, pull)
    .slice(0, state.limits.files)
    .map((file) => {
      const tooLarge = file.additions + file.deletions > state.limits.patchLines;
      return { ...file, tooLarge, patch: tooLarge ? "" : file.patch };
    });
}

function toSummary({ env: { state } }: Call, pull: Pull): object {
  return {
    iid: pull.number,
    title: pull.title,
    description: pull.body,
    author: toAccount(state, pull.author),
    state: pull.state === "open" ? "opened" : "closed",
    draft: pull.draft,
    labels: pull.labels,
    source_branch: pull.head,
    target_branch: pull.base,
    source_project_id: PROJECT_ID + Number(pull.fork),
    target_project_id: PROJECT_ID,
    sha: pull.headSha,
  };
}

export function serveMergeRequests(routes: Routes): void {
  routes.get(`${PROJECT}/merge_requests`, (call) =>
    sendPage(
      call,
      call.env.forge.pulls.map((pull) => toSummary(call, pull)),
    ),
  );

  routes.get(MERGE_REQUEST, (call) => {
    const { forge, state } = call.env;
    const pull = findMergeRequest(call);
    const [count, { files }] = [listChangedFiles(forge, pull).length, state.limits];
    const isReady = state.unprepared-- <= 0;
    return call.json({
      ...toSummary(call, pull),
      changes_count: isReady ? `${Math.min(count, files)}${count > files ? "+" : ""}` : null,
      diff_refs: isReady ? findDiffRefs(forge, pull) : null,
    });
  });

  routes.get(`${MERGE_REQUEST}/diffs`, (call) => {
    const files = listShownFiles(call, findMergeRequest(call)).map((file) => ({
      old_path: file.previousPath ?? file.path,
      new_path: file.path,
      new_file: file.status === "added",
      renamed_file: file.status === "renamed",
      deleted_file: file.status === "removed",
      diff: file.patch && `${file.patch}\n`,
      collapsed: false,
      too_large: file.tooLarge,
    }));
    return sendPage(call, files);
  });
}
