// Groups commits into the changes that a team reviewed: pull requests, or else single commits.
import type { LoggedCommit } from "@revtrace/workspace/internal";
import { readHeading, readSubject } from "./messages.ts";

export interface Change {
  base: string;
  head: LoggedCommit;
  /** The commit that landed it: its merge, or the commit itself. */
  landing: LoggedCommit;
  title: string;
  pr: number | undefined;
  /** The first of the commits that were rebased and landed with it, if it was. */
  batch?: string | undefined;
}

/** A branch that releases are made from. What lands on it has shipped, though it is merged later. */
const LASTING_BRANCH =
  /^(?:main|master|trunk|dev(?:el|elop|elopment)?|next|stable|staging|(?:release|maint(?:enance)?|support|stable)s?(?:[/_-].*)?|v?\d+(?:\.(?:\d+|x))+(?:-stable)?|v\d+)$/;

const AT_ONCE_MS = 2000;
const PAUSE_MS = 60_000;
/** A fork that is rebased as a whole has shipped its older commits. */
const LONGEST_PULL_MS = 30 * 86_400_000;

/** The change of each commit, by its id. A first commit has none, nor a lasting branch's merge. */
export function groupChanges(commits: readonly LoggedCommit[]): Map<string, Change> {
  const graph = new Map(commits.map((commit, order) => [commit.sha, { commit, order }]));
  const changes = new Map<string, Change>();
  const landed = new Set<string>();
  const findNew = (sha = ""): LoggedCommit | undefined =>
    landed.has(sha) ? undefined : graph.get(sha)?.commit;

  /** Newest first, as far back as what has landed. */
  function listLine(tip: string | undefined): LoggedCommit[] {
    const line = [];
    for (let at = findNew(tip); at; at = findNew(at.parents[0])) line.push(at);
    return line;
  }

  function landBranch(merge: LoggedCommit, head: LoggedCommit): void {
    const members = new Set([head]);
    const forks: string[] = [];
    for (const { parents } of members) {
      for (const parent of parents) {
        const member = findNew(parent);
        if (member) members.add(member);
        else forks.push(parent);
      }
    }
    for (const { sha } of members) landed.add(sha);
    // The latest, since the branch may have merged its target along the way.
    const orderOf = (sha: string): number => graph.get(sha)?.order ?? -1;
    const [base] = forks.toSorted((a, b) => orderOf(b) - orderOf(a));
    if (!base) return;
    const { title = readSubject((members.size > 1 ? merge : head).message), pr } = readHeading(
      merge.message,
    );
    const change = { base, head, landing: merge, title, pr };
    for (const { sha } of [...members, merge]) changes.set(sha, change);
  }

  // The oldest commit is on top. A stack, since merges can nest deeper than calls can.
  const waiting = listLine(commits.at(-1)?.sha);
  for (let commit = waiting.pop(); commit; commit = waiting.pop()) {
    const [base, ...tips] = commit.parents;
    const line = tips.map(listLine).find(({ length }) => length > 0);
    if (line?.[0]) {
      waiting.push(commit);
      if (isLasting(commit, line)) for (const each of line) waiting.push(each);
      else landBranch(commit, line[0]);
      continue;
    }
    landed.add(commit.sha);
    if (!base || tips.length > 0) continue;
    const { title = readSubject(commit.message), pr } = readHeading(commit.message);
    const batch = findBatch(commit, graph.get(base)?.commit, changes.get(base)?.batch);
    changes.set(commit.sha, { base, head: commit, landing: commit, title, pr, batch });
  }
  return changes;
}

/** A merge by rebase commits all of a branch at once, after a pause, and keeps when each was written. */
function findBatch(
  commit: LoggedCommit,
  parent: LoggedCommit | undefined,
  parentsBatch: string | undefined,
): string | undefined {
  if (!parent || commit.time - commit.authorTime < PAUSE_MS) return undefined;
  const gap = Math.abs(commit.time - parent.time);
  if (gap <= AT_ONCE_MS) return parentsBatch;
  return gap >= PAUSE_MS ? commit.sha : undefined;
}

/** A pull request that was rebased lands as several commits, with its number on each or on none. */
export function isSamePull(a: Change, b: Change): boolean {
  if (a.pr !== undefined || b.pr !== undefined) return a.pr === b.pr;
  const isOneBatch = a.batch !== undefined && a.batch === b.batch;
  return (
    a === b || (isOneBatch && Math.abs(a.head.authorTime - b.head.authorTime) < LONGEST_PULL_MS)
  );
}

/** A pull request may come from a fork's `main`, so there it also takes pull requests of its own. */
function isLasting(merge: LoggedCommit, line: readonly LoggedCommit[]): boolean {
  const { branch, pr } = readHeading(merge.message);
  if (branch !== undefined && !LASTING_BRANCH.test(branch)) return false;
  if (branch !== undefined && pr === undefined) return true;
  const pulls = line.filter(({ message }) => readHeading(message).pr !== undefined);
  return pulls.length > (branch === undefined ? Math.max(1, line.length / 2) : 0);
}
