// Puts the rounds in random order, and gives each an untouched change to be compared with.
import { hash } from "node:crypto";
import { extname } from "node:path";
import { findLanguage } from "@revtrace/core/internal";
import type { History } from "@revtrace/workspace/internal";
import { median } from "../scoring/score.ts";
import type { PastChange } from "./mine/candidate.ts";
import { isCodePath } from "./mine/code.ts";
import { rateFix } from "./mine/messages.ts";
import { countDays, type Round } from "./round.ts";

export interface Shape {
  /** The lines that it adds or removes in code files. */
  lines: number;
  /** Of the code file that it changes most. */
  language: string;
}

/** Enough for each round to find a near match, and few enough to be measured in seconds. */
const POOL_FOR_EACH_ROUND = 10;
const LARGEST_POOL = 2000;
/** However long bugs live, a change that has lasted a year has had its chance. */
const LONGEST_WAIT_DAYS = 365;

/** By a hash of each commit, so that a longer history keeps the order of those that it had. */
export function shuffle<T>(items: readonly T[], seed: number, toHead: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, lot: hash("sha256", `${seed} ${toHead(item)}`) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ item }) => item);
}

/** Keeps the changes that have lasted as many whole days as it took to fix half of the bugs. */
export function keepOldEnough(
  untouched: readonly PastChange[],
  rounds: readonly Round[],
  now: string,
): PastChange[] {
  const lives = rounds.flatMap(({ change, candidates, bugs }) => {
    const fixed = [
      ...candidates.map(({ fixDate }) => fixDate),
      ...bugs.map(({ fix }) => fix?.date),
    ];
    return fixed.flatMap((date) => (date ? countDays(change.date, date) : []));
  });
  const wait = Math.min(Math.floor(median(lives)), LONGEST_WAIT_DAYS);
  return untouched.filter(({ date }) => countDays(date, now) >= wait);
}

/** The first rounds choose first, and no untouched change is taken twice. */
export async function addMatches(
  history: History,
  rounds: readonly Round[],
  untouched: readonly PastChange[],
  seed: number,
): Promise<Round[]> {
  const size = Math.min(POOL_FOR_EACH_ROUND * rounds.length + 200, LARGEST_POOL);
  const pool = shuffle(untouched, seed, ({ head }) => head).slice(0, size);
  const shapes = await readShapes(history, [...rounds.map(({ change }) => change), ...pool]);
  const matches = chooseMatches(
    rounds.map(({ change }) => change),
    pool,
    shapes,
  );
  return rounds.map((round, at) => ({ ...round, match: matches[at] }));
}

/** `shapes` are by head commit. */
export function chooseMatches(
  changes: readonly PastChange[],
  pool: readonly PastChange[],
  shapes: ReadonlyMap<string, Shape>,
): (PastChange | undefined)[] {
  const describe = (change: PastChange) => {
    const { lines = 0, language = "" } = shapes.get(change.head) ?? {};
    return { change, size: Math.log2(lines + 1), language, isFix: rateFix(change.subject) > 0 };
  };
  const free = new Set(pool.map(describe));
  return changes.map(describe).map((own) => {
    // Another language weighs as much as four times the size, and a fix for a feature as twice.
    const distanceTo = (other: typeof own): number =>
      Math.abs(own.size - other.size) +
      2 * Number(own.language !== other.language) +
      Number(own.isFix !== other.isFix);
    if (free.size === 0) return undefined;
    const nearest = [...free].reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a));
    free.delete(nearest);
    return nearest.change;
  });
}

async function readShapes(
  history: History,
  changes: readonly PastChange[],
): Promise<Map<string, Shape>> {
  const shapes = new Map<string, Shape>();
  const asCommits = changes.map(({ base, head }) => ({
    sha: head,
    parents: [base],
    time: 0,
    authorTime: 0,
    message: "",
  }));
  await history.readEdits(asCommits, isCodePath, (head, edits) => {
    const files = edits.map(({ path, parents }) => {
      const all = parents[0]?.hunks.flatMap(({ lines }) => lines) ?? [];
      return { path, lines: all.filter(({ kind }) => kind !== "context").length };
    });
    const { path = "" } = files.toSorted((a, b) => b.lines - a.lines)[0] ?? {};
    const lines = files.reduce((sum, file) => sum + file.lines, 0);
    shapes.set(head, { lines, language: findLanguage(path)?.name ?? extname(path) });
  });
  return shapes;
}
