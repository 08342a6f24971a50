// The pass over the history, which finds each fix and all that it points at.
import type { History, LoggedCommit } from "@revtrace/workspace/internal";
import { Authorship } from "./authorship.ts";
import { type Change, groupChanges, isSamePull } from "./changes.ts";
import { type Clue, countCode, digestEdits, findClues, Removals } from "./clues.ts";
import { isCodePath } from "./code.ts";
import { findMentions, type Mention, rateFix } from "./messages.ts";
import { ChangeNames } from "./names.ts";

/** An earlier change that a fix points at. */
export interface Suspect {
  change: Change;
  clues: Clue[];
  mention: Mention["role"] | undefined;
}

export interface Fix {
  commit: LoggedCommit;
  /** The change that it landed in. */
  change: Change;
  /** From 0 to 1: how surely it is a bug fix. */
  sureness: number;
  codeLines: number;
  /** Of its edits, which a cherry-picked copy shares. */
  digest: string;
  suspects: Suspect[];
}

export interface Traced {
  fixes: Fix[];
  /** How many lines of code each change adds or removes, oldest first. Those with none are absent. */
  codeLines: Map<Change, number>;
  /** The changes that a later fix points at, even one that is too unsure for a candidate. */
  touched: Set<Change>;
  /** Files that went unread, since the clone lacks a version of them. */
  missingPaths: string[];
}

const SUREST_ROLES = ["reverts", "blames", "names"] as const;

export async function traceFixes(
  history: History,
  commits: readonly LoggedCommit[],
  onCommit: (number: number) => void,
): Promise<Traced> {
  const changes = groupChanges(commits);
  const numbers = new Map(commits.map(({ sha }, at) => [sha, at + 1]));
  const findChange = (number: number): Change | undefined =>
    changes.get(commits[number - 1]?.sha ?? "");
  const [authorship, removals, names] = [new Authorship(), new Removals(), new ChangeNames()];
  const traced: Traced = { missingPaths: [], fixes: [], codeLines: new Map(), touched: new Set() };

  traced.missingPaths = await history.readEdits(commits, isCodePath, (sha, edits) => {
    const number = numbers.get(sha) ?? 0;
    onCommit(number);
    const files = authorship.record(number, edits);
    const [commit, change] = [commits[number - 1], changes.get(sha)];
    if (!commit || !change) return;
    names.add(commit, change);
    if (commit.parents.length > 1 || files.length === 0) return;

    const codeLines = countCode(files);
    if (codeLines > 0)
      traced.codeLines.set(change, (traced.codeLines.get(change) ?? 0) + codeLines);
    const mentions = listMessages(commit, change)
      .flatMap(findMentions)
      .flatMap(({ name, role }) => {
        const named = names.find(name);
        return named && !isSamePull(named, change) ? { role, change: named } : [];
      });
    const isBlaming = mentions.some(({ role }) => role !== "names");
    const sureness = isBlaming ? 1 : rateCommit(commit, change);
    const clues = sureness > 0 ? findClues(files, removals) : [];
    removals.record(number, files);
    if (sureness === 0 || (codeLines === 0 && clues.length === 0)) return;

    const all = listSuspects(
      Map.groupBy(clues, (clue) => findChange(clue.commit)),
      mentions,
    );
    for (const suspect of all) if (suspect.change !== change) traced.touched.add(suspect.change);
    const suspects = all.filter((suspect) => !isSamePull(suspect.change, change));
    // A commit that mends new work before it merges is about that, whatever else it touches.
    const isOwn = suspects.length < all.length && !isBlaming;
    if (isOwn && (change.landing === commit || rateFix(change.title) === 0)) return;
    traced.fixes.push({
      commit,
      change,
      sureness,
      codeLines,
      digest: digestEdits(files),
      suspects,
    });
  });
  return traced;
}

function listSuspects(
  clues: ReadonlyMap<Change | undefined, Clue[]>,
  mentions: readonly { role: Mention["role"]; change: Change }[],
): Suspect[] {
  const changes = new Set([...clues.keys(), ...mentions.map(({ change }) => change)]);
  return [...changes].flatMap((change) => {
    const mention = SUREST_ROLES.find((role) =>
      mentions.some((each) => each.change === change && each.role === role),
    );
    return change ? { change, clues: clues.get(change) ?? [], mention } : [];
  });
}

/** A merge's message holds the pull request's title, after git's own words. */
function listMessages(commit: LoggedCommit, { landing }: Change): string[] {
  if (landing === commit) return [commit.message];
  return [commit.message, landing.message.replace(/^Merge.*\s+/, "")];
}

/** In a pull request that is no fix, a commit that says "fix" is often about the new work. */
function rateCommit(commit: LoggedCommit, change: Change): number {
  const own = rateFix(commit.message);
  if (change.landing === commit) return own;
  const whole = rateFix(change.title);
  if (change.head === commit && change.base === commit.parents[0]) return Math.max(own, whole);
  return Math.max(whole * (own > 0 ? 1 : 0.8), own * 0.6);
}
