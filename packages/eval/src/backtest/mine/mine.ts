import { basename } from "node:path";
import { formatCount, formatList, parseSince, shorten } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import type { Repository } from "@revtrace/workspace";
import { openHistory } from "@revtrace/workspace/internal";
import { Row } from "../../cases/labels.ts";
import {
  type BlamedLines,
  type Candidate,
  type MinedHistory,
  type PastChange,
  Trace,
} from "./candidate.ts";
import type { Change } from "./changes.ts";
import type { Clue } from "./clues.ts";
import { traceFixes } from "./fixes.ts";
import { readHeading } from "./messages.ts";
import { type Pair, rankPairs } from "./rank.ts";
import { type HistoryWindow, readWindow } from "./window.ts";

export interface MineOptions extends HistoryWindow {
  signal?: AbortSignal | undefined;
  onCommit?: ((number: number, total: number) => void) | undefined;
}

const LONGEST_SUBJECT = 200;

/**
 * Finds fixes, and the changes that may have introduced their bugs. It calls no model.
 *
 * @throws InputError when the history is empty, or the clone lacks some of it.
 */
export async function mineHistory(
  repository: Repository,
  options: MineOptions = {},
): Promise<MinedHistory> {
  const history = await openHistory(repository.root);
  const { head, commits } = await readWindow(repository, history, options);
  const traced = await traceFixes(history, commits, (number) => {
    options.signal?.throwIfAborted();
    options.onCommit?.(number, commits.length);
  });
  // A branch may have been merged long after it was written.
  const earliest = parseSince(options.since);
  const isRecent = (change: Change): boolean => change.head.time >= earliest;
  const untouched = [...traced.codeLines.keys()].filter(
    (change) => !traced.touched.has(change) && isRecent(change),
  );
  const candidates = rankPairs(traced)
    .filter(({ change }) => isRecent(change))
    .map(toCandidate);
  const warnings = candidates.length > 0 ? [] : [explainNone(commits.length, traced.fixes.length)];
  if (traced.missingPaths.length > 0) {
    warnings.push(
      `Fixes to ${formatList(traced.missingPaths)} were left out, since this partial clone lacks some versions.`,
    );
  }
  return {
    repo: await nameRepository(repository),
    head,
    commits: commits.length,
    fixes: traced.fixes.length,
    candidates,
    untouched: untouched.toSorted((a, b) => b.landing.time - a.landing.time).map(toPastChange),
    warnings,
  };
}

function explainNone(commits: number, fixes: number): string {
  const read = formatCount(commits, "commit");
  if (commits === 0)
    return "No commits are that recent, so there are no fixes to test on. Give an earlier date.";
  return fixes === 0
    ? `No fixes were found in ${read}, so there is nothing to test on. A fix is a commit that changes code, and whose message reverts a change or has a word such as "fix", "bug" or "crash".`
    : `Found ${formatCount(fixes, "fix", "fixes")} in ${read}, but no change among those that introduced a bug. Read more of the history, if there is more.`;
}

function toPastChange({ base, head, landing, title, pr }: Change): PastChange {
  return {
    base,
    head: head.sha,
    date: toDate(landing.time),
    subject: toSubject(title),
    pr: pr ?? null,
  };
}

function toCandidate({ change, fix, clues, mention, score }: Pair): Candidate {
  const traces = new Set(clues.map(({ trace }) => trace));
  if (mention) traces.add(mention === "reverts" ? "revert" : "message");
  return {
    ...toPastChange(change),
    fix: fix.commit.sha,
    fixBase: fix.commit.parents[0] ?? fix.change.base,
    fixDate: toDate(fix.change.landing.time),
    fixSubject: toSubject(readHeading(fix.commit.message).title ?? fix.change.title),
    fixPr: fix.change.pr ?? null,
    tracedBy: Trace.options.filter((trace) => traces.has(trace)),
    blamed: joinLines(clues),
    score: Number(score.toFixed(3)),
  };
}

/** A commit may claim any time, and a date has four digits for its year. */
function toDate(time: number): string {
  return new Date(Math.min(time || 0, Date.UTC(9999, 0))).toISOString();
}

function toSubject(title: string): string {
  return shorten(maskSecrets(title), LONGEST_SUBJECT);
}

function joinLines(clues: readonly Clue[]): BlamedLines[] {
  const byPath = Map.groupBy(clues, ({ path }) => path);
  return [...byPath].flatMap(([path, own]) => {
    const runs: BlamedLines[] = [];
    for (const { line } of own.toSorted((a, b) => a.line - b.line)) {
      const last = runs.at(-1);
      if (last && line <= last.endLine + 1) last.endLine = line;
      else runs.push({ path, startLine: line, endLine: line });
    }
    return runs;
  });
}

/** By its `origin`, or else so that `eval` finds its folder. */
async function nameRepository(repository: Repository): Promise<string> {
  const origin = (await repository.settings(["remote.origin.url"])).get("remote.origin.url");
  const hosted = /^(?:\w+:\/\/[^/]+\/|[^/]+:)(?:.*\/)?([^/]+\/[^/]+?)(?:\.git)?\/?$/.exec(
    origin ?? "",
  );
  const folder = basename(repository.root);
  const names = [hosted?.[1], folder.replace("+", "/"), `local/${folder}`];
  return names.find((name) => Row.shape.repo.safeParse(name).success) ?? "local/repository";
}
