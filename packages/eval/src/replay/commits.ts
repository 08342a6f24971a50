import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";

export interface Commit {
  sha: string;
  parent: string;
  /** Its author, or its merged branch's, ends in `[bot]`. */
  byBot: boolean;
}

/** Oldest first. A commit with no parent, as at the edge of a shallow clone, is no change. */
export async function listRecentCommits(
  repository: Repository,
  head: string,
  count: number,
): Promise<Commit[]> {
  const commits = await repository.commitsUpTo(head, count);
  if (commits.length === 0) {
    throw new InputError(`"${head}" is not a commit in ${repository.root}.`, {
      remedy: phrase`Name one with ${setting.head}.`,
    });
  }
  return commits
    .toReversed()
    .flatMap(({ sha, firstParent: parent, authors }) =>
      parent ? { sha, parent, byBot: authors.some((name) => name.endsWith("[bot]")) } : [],
    );
}
