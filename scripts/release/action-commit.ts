import { rmSync } from "node:fs";
import { join } from "node:path";
import { git, remoteTags, stop } from "./release.ts";

const BUILT_ACTION = "apps/action/dist";

/**
 * The commit that a version's tag names: HEAD plus the built Action, on no branch. A tag that an
 * earlier attempt pushed is kept, since packages that name its commit may be published already.
 */
export function actionCommit(version: string, scratch: string): string {
  const tag = `v${version}`;
  const head = git(["rev-parse", "HEAD"]);
  const pushed = remoteTags().get(tag);
  if (!pushed) return commitWithAction(head, tag, join(scratch, "index"));

  git(["fetch", "--quiet", "--no-tags", "origin", `refs/tags/${tag}`]);
  const source = git(["rev-parse", `${pushed}^`]);
  if (source !== head) {
    stop(
      `${tag} was made from ${source}. To finish that release, run it again on that commit; for a new one, run \`changeset version\` first.`,
    );
  }
  return pushed;
}

function commitWithAction(head: string, tag: string, index: string): string {
  // The source commit's people and time, so that a runner needs no identity of its own.
  const [name, email, date] = git(["log", "-1", "--format=%cn%n%ce%n%cI", head]).split("\n");
  const env = {
    GIT_INDEX_FILE: index,
    ...{ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date },
    ...{ GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email, GIT_COMMITTER_DATE: date },
  };
  git(["read-tree", head], env);
  git(["add", "--force", BUILT_ACTION], env);
  const tree = git(["write-tree"], env);
  rmSync(index);
  return git(["commit-tree", tree, "-p", head, "-m", `Add the Action's bundle for ${tag}`], env);
}
