import { type FileDiff, InputError, type Workspace } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { Repository, Revisions } from "@revtrace/workspace";
import { rebuiltWorkspace } from "../change/rebuilt-workspace.ts";
import { demandCheckout } from "../pull-request/commits.ts";
import type { EngineFixOptions } from "./options.ts";
import type { Reviewed } from "./reviewed.ts";
import { holdsHunks, isSameText } from "./same-text.ts";

/**
 * The revision to edit: the one that was reviewed, or with `apply` the working tree, so that
 * what is validated is what the user ends up with. Refuses files that differ from the review's.
 */
export async function chooseTarget(
  repository: Repository,
  { request: { source: local, forge }, files, report }: Reviewed,
  paths: readonly string[],
  options: EngineFixOptions,
): Promise<Revisions> {
  const reviewed = (local ?? forge)?.revisions;
  const commits = Object.values(reviewed ?? {}).filter((end) => /^[\da-f]+$/.test(end));
  if (commits.length > 0 && !(await repository.holds(commits))) {
    throw new InputError(
      `${repository.root} lacks the commits that run ${report.runId} reviewed.`,
      {
        remedy: phrase`Name its repository with ${setting.repo}, or run \`git fetch origin ${commits.join(" ")}\`.`,
      },
    );
  }
  if (forge && options.runChecks) await demandCheckout(repository, forge);
  const head = options.apply || !reviewed ? "working-tree" : reviewed.head;
  if (head === "working-tree" && !repository.hasWorkingTree) {
    throw new InputError(
      `${repository.root} has no working tree to fix. Use a clone that has one.`,
    );
  }
  const target = {
    base: reviewed?.base ?? (await repository.headCommit()) ?? repository.emptyTree,
    head,
  };

  const now = repository.workspaceAt(target);
  const was = reviewed && workspaceAsReviewed(repository, reviewed, files);
  const changed: string[] = [];
  for (const path of paths) {
    const file = files.find((each) => each.path === path);
    const text = await now.readFile(path, "head");
    const same = was ? isSameText(await was.readFile(path, "head"), text) : holdsHunks(file, text);
    if (!same) changed.push(path);
  }
  if (changed.length === 0) return target;
  const elsewhere = reviewed?.head !== head;
  throw new InputError(
    `${changed.join(", ")} changed since run ${report.runId} reviewed ${changed.length > 1 ? "them" : "it"}, so nothing was fixed.`,
    {
      remedy: phrase`${elsewhere ? "Put the reviewed change in the working tree, review" : "Review"} again, or choose other files' findings with ${setting.ids}.`,
    },
  );
}

function workspaceAsReviewed(
  repository: Repository,
  { base, head }: Revisions,
  files: FileDiff[],
): Workspace {
  if (head !== "working-tree" && head !== "index") return repository.workspaceAt({ base, head });
  return rebuiltWorkspace(repository.workspaceAt({ base, head: base }), files);
}
