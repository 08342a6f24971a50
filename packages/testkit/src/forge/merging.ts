import { buildEvent, type ForgeEvent } from "./events.ts";
import { commitsBetween } from "./history.ts";
import type { Forge, Pull } from "./state.ts";

export type MergeMethod = "merge" | "squash" | "rebase";

/** The commit that puts the pull request on top of `onto`. It leaves the working tree detached there. */
function commitOnto(forge: Forge, pull: Pull, onto: string, method: MergeMethod): string {
  const { git } = forge.repository;
  git("switch", "--quiet", "--detach", onto);
  if (method === "merge") {
    git("merge", "--no-ff", "-m", `Merge pull request #${pull.number}`, pull.headSha);
  } else if (method === "squash") {
    git("merge", "--squash", pull.headSha);
    git("commit", "-m", `${pull.title} (#${pull.number})`);
  } else {
    // As on GitHub, even a commit that is already on top gets a new id.
    git("cherry-pick", "-x", `${onto}..${pull.headSha}`);
  }
  return git("rev-parse", "HEAD").trim();
}

export function mergePull(forge: Forge, pull: Pull, method: MergeMethod): void {
  const { git } = forge.repository;
  const before = git("rev-parse", pull.base).trim();
  const after = commitOnto(forge, pull, before, method);
  git("switch", "--quiet", "--force-create", pull.base, after);
  pull.state = "closed";
  pull.landed = commitsBetween(forge, before, after);
}

/** An entry's base is the entry ahead of it, and its branch is named after that commit. */
export function enqueuePull(forge: Forge, pull: Pull, method: MergeMethod): ForgeEvent {
  const { git } = forge.repository;
  const queue = `refs/heads/gh-readonly-queue/${pull.base}`;
  const entries = git("for-each-ref", "--format=%(objectname)", queue).match(/\w+/g) ?? [];
  const base_sha = git("rev-list", "--topo-order", "-1", pull.base, ...entries, "--").trim();
  const head_sha = commitOnto(forge, pull, base_sha, method);
  const head_ref = `${queue}/pr-${pull.number}-${base_sha}`;
  git("update-ref", head_ref, head_sha);
  const merge_group = { head_sha, head_ref, base_sha, base_ref: `refs/heads/${pull.base}` };
  const run = { name: "merge_group", ref: head_ref, sha: head_sha, sender: forge.owner };
  return buildEvent(forge, run, { action: "checks_requested", merge_group });
}
