import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import type { Location } from "./location.ts";
import { type ChangeSelection, ObjectName, type Revisions } from "./revisions.ts";
import { emptyObject } from "./sandbox.ts";

const USUAL_NAMES = ["main", "master", "trunk", "default", "develop"];
const DEFAULT_BRANCHES = [
  "refs/remotes/origin/HEAD",
  "refs/remotes/upstream/HEAD",
  ...USUAL_NAMES.flatMap((name) => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]),
];
const UNSHALLOW =
  "This clone is shallow: run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout.";

export interface Resolved {
  revisions: Revisions;
  label: string;
  warnings: string[];
}

interface Commit {
  name: string;
  sha: string;
}

export async function resolveSelection(
  location: Location,
  { base, head, staged }: ChangeSelection,
): Promise<Resolved> {
  if (staged && head !== undefined) {
    throw new InputError("--staged and --head both say where the change ends. Pass one of them.");
  }
  if (location.bare && head === undefined && (staged || base === undefined)) {
    throw new InputError(`${location.root} has no working tree. Pass --base and --head.`);
  }
  const committed = head !== undefined || location.bare;
  const tipName = head ?? "HEAD";
  const subject = committed ? tipName : staged ? "the staged changes" : "the working tree";
  const uncommitted = staged ? "index" : "working-tree";

  const [tip, chosenBase] = await Promise.all([
    shaOf(location, tipName),
    base === undefined ? undefined : commitNamed(location, base),
  ]);
  if (!tip) {
    if (committed) throw unknownRevision(location, tipName);
    const revisions = { base: emptyObject(location, "tree"), head: uncommitted } as const;
    return { revisions, label: `${subject} before the first commit`, warnings: [] };
  }

  const target =
    chosenBase ?? (staged ? { name: "HEAD", sha: tip } : await defaultBranch(location));
  // What a merge in progress brings in from the base is not part of the change.
  const merging = !committed && existsSync(join(location.gitDir, "MERGE_HEAD"));
  const tips = merging ? [tip, "MERGE_HEAD"] : [tip];
  const start = target.sha === tip ? tip : await mergeBase(location, target, tipName, tips);

  const warnings: string[] = [];
  if (merging) warnings.push("A merge is in progress, so the change is read as it stands so far.");
  if (committed && start === tip) {
    warnings.push(
      `${target.name} already contains ${tipName}, so the change is empty. ` +
        `To review that commit, pass --base ${tipName}~1.`,
    );
  }
  const revisions = { base: start, head: committed ? tip : uncommitted };
  return { revisions, label: `${subject} against ${target.name}`, warnings };
}

async function shaOf({ git }: Location, name: string): Promise<string | undefined> {
  if (name.includes("\0")) return undefined;
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  // Git exits with 128 for some unknown names, such as a reflog entry past the last.
  const output = await git.run(args, { allowExits: [1, 128] });
  return ObjectName.safeParse(output.toString().trim()).data;
}

async function commitNamed(location: Location, name: string): Promise<Commit> {
  const sha = await shaOf(location, name);
  if (!sha) throw unknownRevision(location, name);
  return { name, sha };
}

function unknownRevision(location: Location, name: string): InputError {
  const cure = name.includes("..")
    ? "Pass the two ends of a range as --base and --head."
    : "Check the name with `git branch --all`, or fetch it with `git fetch`.";
  const shallow = isShallow(location) ? ` ${UNSHALLOW}` : "";
  return new InputError(`"${name}" is not a commit in ${location.root}. ${cure}${shallow}`);
}

async function defaultBranch(location: Location): Promise<Commit> {
  const format = "--format=%(refname) %(objectname) %(symref)";
  const output = await location.git.run(["for-each-ref", format, "refs/heads", "refs/remotes"]);
  const branches = new Map<string, Commit>();
  for (const line of output.toString().split("\n").filter(Boolean)) {
    const [ref = "", sha = "", pointsTo] = line.split(" ");
    branches.set(ref, { name: (pointsTo || ref).replace(/^refs\/\w+\//, ""), sha });
  }
  const only = branches.size === 1 ? [...branches.keys()] : [];
  const candidates = [...DEFAULT_BRANCHES, ...only.filter((ref) => ref.startsWith("refs/heads/"))];
  const found = candidates.map((ref) => branches.get(ref)).find(Boolean);
  if (found) return found;
  throw new InputError(
    "Can't tell which branch is the default: there is no origin/HEAD, main or master. Name the " +
      "branch to compare with in --base, fetching it first if need be, or pass --base HEAD to " +
      "review only uncommitted work.",
  );
}

async function mergeBase(
  location: Location,
  target: Commit,
  tipName: string,
  tips: readonly string[],
): Promise<string> {
  const output = await location.git.run(["merge-base", target.sha, ...tips], { allowExits: [1] });
  const sha = output.toString().trim();
  if (sha) return sha;
  const cure = isShallow(location) ? UNSHALLOW : "Pass a --base from the same history.";
  throw new InputError(`${target.name} and ${tipName} have no merge base. ${cure}`);
}

function isShallow({ commonDir }: Location): boolean {
  return existsSync(join(commonDir, "shallow"));
}
