import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Workspace } from "@revtrace/core";
import { findRepository } from "@revtrace/workspace";
import { Command } from "commander";

/** The public histories that the benchmarks replay, each up to a fixed commit. */
export const HISTORIES = {
  reviewdog: "6c307503194f0f32bf1956c7fcd2877636338db6",
  httpx: "ae1b9f66238f75ced3ced5e4485408435de10768",
  fastify: "83e69762aff047940b376fc2a266d143499ef727",
  hono: "28a9c128912de19f3fb28b00ae289c9b93f6f392",
} as const;
export type HistoryName = keyof typeof HISTORIES;
export const HISTORY_NAMES = Object.keys(HISTORIES) as HistoryName[];

const CHANGES_PER_HISTORY = 400;

export interface HistoricalChange {
  /** The clone that holds the change. */
  repository: string;
  base: string;
  head: string;
  title: string;
  byBot: boolean;
}

export function git(repository: string, ...args: string[]): string {
  return execFileSync("git", ["-C", repository, ...args], { encoding: "utf8", maxBuffer: 2 ** 30 });
}

/** Oldest first. `folder` holds one clone per history, named as in `HISTORIES`. */
export function listHistory(folder: string, name: HistoryName): HistoricalChange[] {
  const repository = join(folder, name);
  const log = git(
    repository,
    "log",
    "--first-parent",
    "--reverse",
    `--max-count=${CHANGES_PER_HISTORY}`,
    "--format=%H%x00%P%x00%an%x00%s",
    HISTORIES[name],
  );
  return log
    .trimEnd()
    .split("\n")
    .map((entry) => {
      const [head = "", parents = "", author = "", title = ""] = entry.split("\0");
      const [base = "", branch] = parents.split(" ");
      const branchAuthor = branch ? git(repository, "log", "-1", "--format=%an", branch) : "";
      const byBot = [author, branchAuthor].some((who) => who.trim().endsWith("[bot]"));
      return { repository, base, head, title, byBot };
    });
}

/** The folder that a benchmark of the histories is given on its command line. */
export function historiesFolder(): string {
  const [folder = ""] = new Command()
    .argument("<folder>", "holds one clone for each history")
    .parse().args;
  return folder;
}

export type Range = Pick<HistoricalChange, "repository" | "base" | "head">;

export function readDiff({ repository, base, head }: Range): string {
  return git(repository, "diff", "--no-color", "--no-ext-diff", "--find-renames", base, head);
}

export async function openWorkspace({ repository, base, head }: Range): Promise<Workspace> {
  const clone = await findRepository(repository);
  if (!clone) throw new Error(`${repository} is not a git repository. Put a clone there.`);
  return clone.workspaceAt({ base, head });
}
