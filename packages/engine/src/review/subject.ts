import { basename } from "node:path";
import type { Subject } from "@revtrace/core";
import { findOrigin } from "../stores/scope.ts";
import type { OpenChange } from "./open-change.ts";

/** Where a change is from. A bare diff may be of any repository, so it names none. */
export async function findSubject(change: OpenChange): Promise<Subject> {
  const { label, address, forge, repository } = change;
  if (forge) {
    const name = `${forge.address.owner}/${forge.address.repo}`;
    const branch = forge.pullRequest?.headRef ?? null;
    return { kind: "forge", repository: name, branch, change: label };
  }
  if (!address || !repository)
    return { kind: "diff", repository: null, branch: null, change: label };
  const [origin, ref] = await Promise.all([
    findOrigin(repository),
    repository.branchAt(address.selection.head ?? "HEAD"),
  ]);
  return {
    kind: "repository",
    repository: origin?.name || basename(repository.root),
    branch: ref?.replace(/^refs\/(heads|remotes)\//, "") ?? null,
    change: label,
  };
}

/** Such as `acme/shop (coupons): the working tree against main`. */
export function labelRun({ kind, repository, branch, change }: Subject): string {
  const onBranch = branch === null ? "" : ` (${branch})`;
  // A forge's change is named by its repository already.
  return kind === "repository" ? `${repository}${onBranch}: ${change}` : change + onBranch;
}
