import { cp, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError, type Phrase } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { type CollectOptions, collectDiff } from "./collect-diff.ts";
import { type Git, GitError, splitRecords } from "./git.ts";
import type { DiffGuard } from "./guarded-snapshots.ts";
import { hiddenEdits, hiddenEditsWarning } from "./hidden-edits.ts";
import type { Location } from "./location.ts";
import type { Revisions } from "./revisions.ts";
import { addToIndex, emptyObject, type Sandbox } from "./sandbox.ts";
import { decodePath, type Entry } from "./snapshot.ts";
import { decode } from "./text.ts";

/** Asking whether a submodule is dirty would run git in it, with the submodule's own config. */
const DIFF = ["diff", "--find-renames", "-l1000", "--ignore-submodules=dirty"];
/** The settings that say how files were checked out. Without them every file can look changed. */
const CHECKOUT_SETTINGS =
  "^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|sparsecheckout)$";

export interface GitDiff {
  diff: string;
  untrackedFiles: number;
  warnings: Phrase[];
}

export type DiffOptions = CollectOptions & Partial<DiffGuard>;

/** What git prints between the two revisions, with untracked files as added ones. */
export async function gitDiff(
  location: Location,
  sandbox: Sandbox,
  { base, head }: Revisions,
  options: DiffOptions = {},
): Promise<GitDiff> {
  if (head === "working-tree") return workingTreeDiff(location, sandbox, base, options);
  if (head === "index") await copyIndex(location, sandbox);
  const ends = head === "index" ? ["--cached", base] : [base, head];
  const diff = await runDiff(sandbox.git, [...DIFF, ...ends, "--"], options);
  const unmerged = /(?:^|\n)\* Unmerged path (.*)/.exec(diff)?.[1];
  if (unmerged) {
    throw new InputError(`${unmerged} has an unresolved conflict, so it has no staged version.`, {
      remedy: phrase`Resolve it and run \`git add\`, or leave out ${setting.staged} to review the working tree.`,
    });
  }
  return { diff, untrackedFiles: 0, warnings: [] };
}

export async function runDiff(git: Git, args: string[], options?: CollectOptions): Promise<string> {
  try {
    // With --no-index, 1 says that the files differ.
    const output = git.stream(args, args.includes("--no-index") ? [1] : []);
    return decode(await collectDiff(output, { ...options, isFromGit: true }));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (!/unable to read|bad tree object/.test(error.message)) throw error;
    throw new InputError(
      `${error.message}. A partial clone lacks old files, and Revtrace fetches nothing: run ` +
        "`git diff --stat` on the same change once to fetch them, or clone without --filter.",
    );
  }
}

async function workingTreeDiff(
  location: Location,
  sandbox: Sandbox,
  base: string,
  options: DiffOptions,
): Promise<GitDiff> {
  // First and alone: a failure beside it would have the sandbox removed while it still writes.
  await copyIndex(location, sandbox);
  const [others, settings] = await Promise.all([
    location.git.run(["ls-files", "-z", "--others", "--exclude-standard"]).then(splitRecords),
    location.git.run(["config", "-z", "--get-regexp", CHECKOUT_SETTINGS], { allowExits: [1] }),
  ]);
  // An entry with no timestamps is out of date, so git reads the file from the working tree.
  const object = emptyObject(location, "blob");
  const untracked = others.filter((path) => !path.endsWith("/"));
  await addToIndex(
    sandbox,
    untracked.map((rawPath) => ({ rawPath, object })),
  );
  const config = splitRecords(settings).flatMap((setting) => ["-c", setting.replace("\n", "=")]);
  await assumeUnchanged(sandbox, options.asStaged ?? []);
  const diff = await runDiff(sandbox.git, [...config, ...DIFF, base, "--"], options);
  const warnings = others
    .filter((path) => path.endsWith("/"))
    .map(
      (path) =>
        phrase`${decodePath(path)} is a repository of its own and was left out. Review it with ${setting.repo}.`,
    );
  const hidden = await hiddenEdits(location, sandbox, config, options.filtered);
  if (hidden.length > 0) warnings.push(hiddenEditsWarning(hidden));
  return { diff, untrackedFiles: untracked.length, warnings };
}

/** Adds the files to the index again first, because git refuses to mark a file that has a conflict. */
async function assumeUnchanged(sandbox: Sandbox, files: readonly Entry[]): Promise<void> {
  if (files.length === 0) return;
  const staged = files.flatMap(({ rawPath, staged }) => (staged ? { rawPath, ...staged } : []));
  await addToIndex(sandbox, staged);
  const input = files.map(({ rawPath }) => rawPath);
  await sandbox.git.run(["update-index", "--assume-unchanged", "-z", "--stdin"], { input });
}

/** Keeps the index's modification time, which git needs to notice edits made in the same instant. */
async function copyIndex({ gitDir, indexFile }: Location, { folder }: Sandbox): Promise<void> {
  for (const name of await readdir(gitDir)) {
    const isIndex = name === basename(indexFile);
    if (!isIndex && !name.startsWith("sharedindex.")) continue;
    const copy = join(folder, isIndex ? "index" : name);
    await cp(join(gitDir, name), copy, { preserveTimestamps: true, dereference: true });
  }
}
