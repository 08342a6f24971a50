import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_BRANCH, type Forge, type Pull } from "./state.ts";

export interface ChangedFile {
  path: string;
  previousPath: string | null;
  status: "added" | "removed" | "modified" | "renamed" | "changed";
  sha: string;
  /** From the first hunk's header on; empty when the file has no hunk. */
  patch: string;
  additions: number;
  deletions: number;
}

const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" } as const;
const RAW_ENTRY = /:\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]+)|([ADMT]))\0([^\0]+)\0/g;

/** Git's trimmed output, or null where git says no. */
export function ask(forge: Forge, ...args: string[]): string | null {
  try {
    return forge.repository.git(...args).trim();
  } catch {
    return null;
  }
}

/** Git's output for a question that names its commits by their ids, so that it is asked once. */
function askOnce({ repository, gitAnswers }: Forge, ...args: string[]): string {
  const answer = gitAnswers.get(args.join(" ")) ?? repository.git(...args);
  gitAnswers.set(args.join(" "), answer);
  return answer;
}

/** A fork's branch lives in the same temporary repository, but the forge must not show it. */
export function hiddenRefs(forge: Forge): string[] {
  return forge.pulls.filter((pull) => pull.fork).map((pull) => `refs/heads/${pull.head}`);
}

export function resolveRef(forge: Forge, ref: string, type: "commit" | "tree"): string | null {
  if (hiddenRefs(forge).some((hidden) => hidden === ref || hidden === `refs/heads/${ref}`)) {
    return null;
  }
  return ask(forge, "rev-parse", "--verify", "--end-of-options", `${ref}^{${type}}`);
}

export function readDefaultTip(forge: Forge): string {
  return forge.repository.git("rev-parse", DEFAULT_BRANCH).trim();
}

export function commitsBetween(forge: Forge, base: string, head: string): string[] {
  return askOnce(forge, "rev-list", "--reverse", `${base}..${head}`).match(/\w+/g) ?? [];
}

/** Each commit, oldest first, followed by its parents. */
export function parentsBetween(forge: Forge, base: string, head: string): string[][] {
  const lines = askOnce(forge, "rev-list", "--reverse", "--parents", `${base}..${head}`);
  return lines.match(/.+/g)?.map((line) => line.split(" ")) ?? [];
}

export function findMergeBase(forge: Forge, pull: Pull, head = pull.headSha): string {
  return askOnce(forge, "merge-base", pull.baseSha, head).trim();
}

export function diffBetween(forge: Forge, from: string, to: string, ...flags: string[]): string {
  return askOnce(forge, "diff", "--find-renames", ...flags, from, to, "--");
}

export function filesBetween(forge: Forge, from: string, to: string, context = 3): ChangedFile[] {
  const sections = diffBetween(forge, from, to, `--unified=${context}`).split(
    /(?:^|\n)diff --git /,
  );
  const entries = diffBetween(forge, from, to, "--raw", "-z", "--no-abbrev").matchAll(RAW_ENTRY);
  let next = 1;
  return [...entries].map(([, oldSha = "", newSha = "", previousPath, letter = "R", path = ""]) => {
    // Git prints a change of type as a deletion and an addition.
    const own = sections.slice(next, next + (letter === "T" ? 2 : 1));
    next += own.length;
    const patch = own.flatMap((text) => /\n(@@ .*?)\n?$/s.exec(text)?.[1] ?? []).join("\n");
    return {
      path,
      previousPath: previousPath ?? null,
      status: STATUSES[letter as keyof typeof STATUSES],
      sha: letter === "D" ? oldSha : newSha,
      patch,
      additions: patch.split("\n+").length - 1,
      deletions: patch.split("\n-").length - 1,
    };
  });
}

export function listChangedFiles(forge: Forge, pull: Pull, head = pull.headSha): ChangedFile[] {
  return filesBetween(forge, findMergeBase(forge, pull, head), head);
}

/** Every request asks, so it reads the branch's file and doesn't start git. */
function isUnmoved({ repository }: Forge, { head, headSha }: Pull): boolean {
  const file = join(repository.path, ".git/refs/heads", head);
  return existsSync(file) && readFileSync(file, "utf8") === `${headSha}\n`;
}

/** Treats whatever happened to the branches since the last call as pushed. */
export function followBranches(forge: Forge): void {
  if (forge.pulls.every((pull) => isUnmoved(forge, pull))) return;
  const { git } = forge.repository;
  const listing = git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads");
  const tips = new Map(listing.split("\n").map((line) => line.split(" ") as [string, string]));
  for (const pull of forge.pulls) {
    const head = tips.get(pull.head);
    if (!head || head === pull.headSha || pull.state === "closed") continue;
    pull.previousHeadSha = pull.headSha || null;
    pull.headSha = head;
    pull.baseSha = tips.get(pull.base) ?? pull.baseSha;
    const tree = ask(forge, "merge-tree", "--write-tree", pull.baseSha, head);
    pull.mergeSha =
      tree && ask(forge, "commit-tree", tree, "-p", pull.baseSha, "-p", head, "-m", "Merge");
    const refs = `refs/pull/${pull.number}`;
    git("update-ref", `${refs}/head`, head);
    if (pull.mergeSha) git("update-ref", `${refs}/merge`, pull.mergeSha);
    else git("update-ref", "-d", `${refs}/merge`);
  }
}
