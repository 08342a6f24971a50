// The pass over the history, which finds each fix and all that it points at.
import type { History, LoggedCommit } from "@revtrace/workspace/internal";
import { Authorship } from "./authorship.ts";
import { type Change, groupChanges } from "./changes.ts";
import { type Clue, countCode, digestEdits, findClues, Removals } from "./clues.ts";
import { isCodePath } from "./code.ts";
import { findMentions, type Mention, rateFix, readSubject } from "./messages.ts";

/** An earlier change that a fix points at. */
export interface Suspect {
  change: Change;
  clues: Clue[];
  mention?: Mention["role"];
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
  /** Files that went unread, since the clone lacks a version of them. */
  missingPaths: string[];
}

const SHORTEST_ID = 7;
const ROLES: readonly (Mention["role"] | undefined)[] = [undefined, "names", "blames", "reverts"];

export async function traceFixes(
  history: History,
  commits: readonly LoggedCommit[],
  onCommit: (number: number) => void,
): Promise<Traced> {
  const changes = groupChanges(commits);
  const numbers = new Map(commits.map(({ sha }, at) => [sha, at + 1]));
  const findChange = (number: number): Change | undefined =>
    changes.get(commits[number - 1]?.sha ?? "");
  const [authorship, removals, names] = [new Authorship(), new Removals(), new Names()];
  const traced: Traced = { missingPaths: [], fixes: [], codeLines: new Map() };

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
      .map(({ name, role }) => ({ role, change: names.find(name) }))
      .filter((mention) => mention.change && mention.change !== change);
    const isBlaming = mentions.some(({ role }) => role !== "names");
    const sureness = isBlaming ? 1 : rateCommit(commit, change);
    const clues = sureness > 0 ? findClues(files, removals) : [];
    removals.record(number, files);
    if (sureness === 0 || (codeLines === 0 && clues.length === 0)) return;

    const suspects = new Map<Change | undefined, Omit<Suspect, "change">>();
    for (const [blamed, own] of Map.groupBy(clues, (clue) => findChange(clue.commit))) {
      suspects.set(blamed, { clues: own });
    }
    for (const { role, change: named } of mentions) {
      const suspect = suspects.get(named) ?? { clues: [] };
      if (ROLES.indexOf(role) > ROLES.indexOf(suspect.mention)) suspect.mention = role;
      suspects.set(named, suspect);
    }
    // A commit that mends its own pull request's lines is about those, whatever else it touches.
    if (suspects.has(change) && !isBlaming && rateFix(change.title) === 0) return;
    const earlier = [...suspects].flatMap(([blamed, suspect]) =>
      blamed && blamed !== change ? { ...suspect, change: blamed } : [],
    );
    traced.fixes.push({
      commit,
      change,
      sureness,
      codeLines,
      digest: digestEdits(files),
      suspects: earlier,
    });
  });
  return traced;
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

/** The changes so far, by all that a later message may call them. */
class Names {
  readonly #changes = new Map<string, Change>();
  readonly #ids = new Map<string, string[]>();

  add({ sha, message }: LoggedCommit, change: Change): void {
    const start = sha.slice(0, SHORTEST_ID);
    this.#ids.set(start, [...(this.#ids.get(start) ?? []), sha]);
    for (const name of [sha, readSubject(message), change.title]) this.#changes.set(name, change);
    if (change.pr !== undefined) this.#changes.set(`#${change.pr}`, change);
  }

  find(name: string): Change | undefined {
    const sha = this.#ids.get(name.slice(0, SHORTEST_ID))?.find((id) => id.startsWith(name));
    return this.#changes.get(sha ?? name);
  }
}
