import { realpath } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError, wordError } from "@revtrace/core";
import { type Setup, shellQuote } from "@revtrace/engine/internal";
import { findRepository, type Repository } from "@revtrace/workspace";
import { type Case, readCase } from "./cases.ts";
import type { NamedRow } from "./read-labels.ts";
import { refuseIfAny } from "./refuse.ts";

/** Reads every row's change from the clones in `folder`. Nothing is fetched. */
export async function casesFromClones(
  rows: NamedRow[],
  folder: string,
  setup: Setup,
  signal: AbortSignal,
): Promise<Case[]> {
  const { cwd, settingNames } = setup;
  const clones = new Map<string, Repository | undefined>();
  const problems: string[] = [];
  const cases: Case[] = [];
  for (const row of rows) {
    signal.throwIfAborted();
    if (!clones.has(row.repo)) {
      clones.set(row.repo, await findClone(resolve(cwd, folder), row));
      if (!clones.get(row.repo)) problems.push(missingClone(row, folder));
    }
    const clone = clones.get(row.repo);
    if (!clone) continue;
    try {
      cases.push(await readCase(setup, clone, row));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const missing = await findMissingCommits(row, clone);
      problems.push(`${row.place}: ${missing ?? wordError(error, settingNames)}`);
    }
  }
  refuseIfAny(problems);
  return cases;
}

function cloneName(repo: string): string {
  return repo.replace("/", "+");
}

/** The folder may also be the clone itself, under any name. */
async function findClone(
  folder: string,
  { repo, head }: NamedRow,
): Promise<Repository | undefined> {
  for (const name of [cloneName(repo), repo, basename(repo), "."]) {
    const path = await realpath(join(folder, name)).catch(() => undefined);
    const repository = path === undefined ? undefined : await findRepository(path);
    // Git would also answer for a plain folder inside some other repository.
    if (!repository || repository.root !== path) continue;
    if (name !== "." || (await repository.commitsUpTo(head, 1)).length > 0) return repository;
  }
  return undefined;
}

function missingClone({ repo, place }: NamedRow, folder: string): string {
  const target = shellQuote(join(folder, cloneName(repo)));
  return `${place}: ${folder} has no clone of ${repo}. If it is on GitHub, run: git clone --bare https://github.com/${repo} ${target}`;
}

/** A clone seldom has the commits of a pull request that was squashed or came from a fork. */
async function findMissingCommits(
  { base, head }: NamedRow,
  clone: Repository,
): Promise<string | undefined> {
  const found = await Promise.all([base, head].map((commit) => clone.commitsUpTo(commit, 1)));
  if (found.every(({ length }) => length > 0)) return undefined;
  return `The clone lacks this change's commits. Run: git -C ${shellQuote(clone.root)} fetch origin ${base} ${head}`;
}
