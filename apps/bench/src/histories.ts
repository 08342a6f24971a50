import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Workspace } from "@revtrace/core";
import { findRepository } from "@revtrace/workspace";
import { Argument, Command } from "commander";

/** The public histories that the benchmarks replay, each up to a fixed commit. */
export const HISTORIES = {
  reviewdog: "6c307503194f0f32bf1956c7fcd2877636338db6",
  httpx: "ae1b9f66238f75ced3ced5e4485408435de10768",
  fastify: "83e69762aff047940b376fc2a266d143499ef727",
  hono: "28a9c128912de19f3fb28b00ae289c9b93f6f392",
} as const;
export type HistoryName = keyof typeof HISTORIES;
export const HISTORY_NAMES = Object.keys(HISTORIES) as HistoryName[];

/** With Dependabot or Renovate. The gate's rules were not refined on the last two. */
export const BOT_HISTORIES = {
  reviewdog: HISTORIES.reviewdog,
  httpx: HISTORIES.httpx,
  fastify: HISTORIES.fastify,
  cli: "44ee17760709bedf1cad7e452e61751489b81a33", // cli/cli
  nfpm: "9f0a520afb6393d0b9687220b0795da55fea49ac", // goreleaser/nfpm
  bat: "2ba8db9c14e5794572f5ea338c2b90404c9769cb", // sharkdp/bat
  "git-cliff": "5963160d7303111a217ee8453189d23a1c87925a", // orhun/git-cliff
  "core.js": "266c620b488d534034979f2600933e74a0174453", // octokit/core.js
  "fetch-metadata": "7a4b92f93a688100997537756415299e15fc2431", // dependabot/fetch-metadata
  "python-wled": "d8c56e288c0d6fbefddca7d44198682e04003d5b", // frenck/python-wled
  "aiohttp-session": "c8bd0904e9ce85c40178d45cd36cb9a2867d65d1", // aio-libs/aiohttp-session
  fd: "ee20f426ddf338ac7ead5c5f00ea49258005caaf", // sharkdp/fd
  "sigstore-python": "27db13db157ecae5606eb22ec0be299ef348c370", // sigstore/sigstore-python
} as const;
export type BotHistoryName = keyof typeof BOT_HISTORIES;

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
export function listHistory(
  folder: string,
  name: HistoryName | BotHistoryName,
): HistoricalChange[] {
  const repository = join(folder, name);
  const log = git(
    repository,
    "log",
    "--first-parent",
    "--reverse",
    `--max-count=${CHANGES_PER_HISTORY}`,
    "--format=%H%x00%P%x00%an%x00%s",
    { ...HISTORIES, ...BOT_HISTORIES }[name],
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

/** The folder and the bots' histories that a benchmark is given; all of them by default. */
export function botHistories(): { folder: string; names: BotHistoryName[] } {
  const all = Object.keys(BOT_HISTORIES);
  const [folder, names] = new Command()
    .argument("<folder>", "holds one clone for each history")
    .addArgument(new Argument("[names...]").choices(all).default(all))
    .parse().processedArgs;
  return { folder, names };
}

/** A merge's own title says nothing of the bump, so each has that of its branch's last commit. */
export function listBotChanges(folder: string, name: BotHistoryName): HistoricalChange[] {
  return listHistory(folder, name)
    .filter(({ byBot, base }) => byBot && base !== "")
    .map((change) => {
      const { repository, base, head } = change;
      const title = git(repository, "log", "-1", "--no-merges", "--format=%s", `${base}..${head}`);
      return { ...change, title: title.trim() };
    });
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
