import { join } from "node:path";
import { type FileDiff, parseDiff } from "@revtrace/core";
import { type Range, readDiff } from "../histories.ts";

/** Each is the median by size of its kind in the histories. docs/figures.md defines the kinds. */
const CHANGES = {
  twoLines: ["httpx", "7ecd828", "e874351"],
  severalFiles: ["hono", "5ece995", "f8c9b6e"],
  manyFiles: ["fastify", "9026164", "1c49974"],
  firstPush: ["reviewdog", "85bc77a", "c8443bb"],
  secondPush: ["reviewdog", "85bc77a", "8399e34"],
  botFirst: ["reviewdog", "e79e805", "f3094d8"],
  botAgain: ["reviewdog", "b263063", "bfbec3a"],
} as const;
export type ChangeName = keyof typeof CHANGES;

export function findChange(folder: string, name: ChangeName): Range {
  const [history, base, head] = CHANGES[name];
  return { repository: join(folder, history), base, head };
}

/** An added line, which the model is to call a defect. */
export interface Defect {
  path: string;
  line: number;
  code: string;
}

function isSource(path: string): boolean {
  const isAside = /(^|[/._-])(tests?|spec|testdata|examples?|docs|benchmarks?)[/._-]/.test(path);
  return /\.(go|py|[jt]sx?)$/.test(path) && !isAside;
}

export function parseFiles(change: Range): FileDiff[] {
  return parseDiff(readDiff(change)).files;
}

export function longestAddedLine({ path, hunks }: FileDiff): Defect | undefined {
  return hunks
    .flatMap((hunk) => hunk.lines)
    .filter(({ kind }) => kind === "added")
    .map(({ text, newLine }) => ({ path, line: newLine ?? 0, code: text }))
    .sort((a, b) => b.code.trim().length - a.code.trim().length)[0];
}

/** One line from each source file that the change adds to, in the diff's order. */
export function listSourceLines(change: Range): Defect[] {
  return parseFiles(change)
    .filter(({ path }) => isSource(path))
    .flatMap((file) => longestAddedLine(file) ?? []);
}
