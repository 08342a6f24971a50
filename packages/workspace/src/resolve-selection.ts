import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, type Phrase } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { Location } from "./location.ts";
import { type ChangeSelection, ObjectName, type Revisions } from "./revisions.ts";
import { emptyObject } from "./sandbox.ts";

const USUAL_NAMES = ["main", "master", "trunk", "default", "develop"];
const DEFAULT_BRANCHES = [
  "refs/remotes/origin/HEAD",
  "refs/remotes/upstream/HEAD",
  ...USUAL_NAMES.flatMap((name) => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]),
];
/** People commit directly to these branches, so the same branch on the remote is a likely base. */
const TRUNK_NAMES = [...USUAL_NAMES, "dev", "development", "next", "canary", "stable", "staging"];
const UNSHALLOW =
  "This clone is shallow: run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout.";

export interface Resolved {
  revisions: Revisions;
  label: string;
  warnings: Phrase[];
  /** With a base that was guessed, an empty change more likely means a wrong guess. */
  ifEmpty?: Phrase;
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
    throw new InputError(
      phrase`${setting.staged} and ${setting.head} both say where the change ends. Pass one of them.`,
    );
  }
  if (location.bare && head === undefined && (staged || base === undefined)) {
    throw new InputError(`${location.root} has no working tree.`, {
      remedy: phrase`Pass ${setting.base} and ${setting.head}.`,
    });
  }
  const committed = head !== undefined || location.bare;
  const tipName = head ?? "HEAD";
  const subject = committed ? tipName : staged ? "the staged changes" : "the working tree";
  const uncommitted = staged ? "index" : "working-tree";

  const [tip, chosenBase] = await Promise.all([
    findSha(location, tipName),
    base === undefined ? undefined : requireCommit(location, base),
  ]);
  if (!tip) {
    if (committed) throw unknownRevision(location, tipName);
    const revisions = { base: emptyObject(location, "tree"), head: uncommitted } as const;
    return { revisions, label: `${subject} before the first commit`, warnings: [] };
  }

  const target =
    chosenBase ?? (staged ? { name: "HEAD", sha: tip } : await guessBase(location, tipName, tip));
  // What a merge in progress brings in from the base is not part of the change.
  const merging = !committed && existsSync(join(location.gitDir, "MERGE_HEAD"));
  const tips = merging ? [tip, "MERGE_HEAD"] : [tip];
  const start = target.sha === tip ? tip : await mergeBase(location, target, tipName, tips);

  const warnings: Phrase[] = [];
  if (merging) warnings.push("A merge is in progress, so the change is read as it stands so far.");
  if (committed && start === tip) {
    warnings.push(
      phrase`${target.name} already contains ${tipName}, so the change is empty. To review that commit, pass ${setting.base} ${tipName}~1.`,
    );
  }
  const revisions = { base: start, head: committed ? tip : uncommitted };
  const resolved = { revisions, label: `${subject} against ${target.name}`, warnings };
  if (chosenBase || staged) return resolved;
  const ifEmpty = phrase`The change is empty against ${target.name}, which Revtrace guessed to be its base. Name the base with ${setting.base}, fetching it first if need be; ${setting.base} ${tipName}~1 gives the last commit.`;
  return { ...resolved, ifEmpty: isShallow(location) ? phrase`${ifEmpty} ${UNSHALLOW}` : ifEmpty };
}

async function findSha({ git }: Location, name: string): Promise<string | undefined> {
  if (name.includes("\0")) return undefined;
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  // Git exits with 128 for some unknown names, such as a reflog entry past the last.
  const output = await git.run(args, { allowExits: [1, 128] });
  return ObjectName.safeParse(output.toString().trim()).data;
}

async function requireCommit(location: Location, name: string): Promise<Commit> {
  const sha = await findSha(location, name);
  if (!sha) throw unknownRevision(location, name);
  return { name, sha };
}

function unknownRevision(location: Location, name: string): InputError {
  const cure = name.includes("..")
    ? phrase`Pass the two ends of a range as ${setting.base} and ${setting.head}.`
    : "Check the name with `git branch --all`, or fetch it with `git fetch`.";
  const shallow = isShallow(location) ? ` ${UNSHALLOW}` : "";
  return new InputError(`"${name}" is not a commit in ${location.root}.`, {
    remedy: [cure, shallow],
  });
}

/** A clone's `origin/HEAD` is whichever branch its source had checked out. */
async function guessBase(location: Location, tipName: string, tip: string): Promise<Commit> {
  const branches = await listBranches(location);
  const guess = defaultBranch(branches);
  const name = /^(?:origin|upstream)\/(.+)/.exec(guess.name)?.[1];
  if (name === undefined || TRUNK_NAMES.includes(name)) return guess;
  const hasUsualBranch = DEFAULT_BRANCHES.some((ref) => !ref.endsWith("HEAD") && branches.has(ref));
  if (!hasUsualBranch && !isShallow(location)) return guess;
  const args = ["rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", tipName];
  const ref = (await location.git.run(args)).toString().trim();
  const isOwnCopy = ref.startsWith("refs/heads/")
    ? ref === `refs/heads/${name}`
    : tip === guess.sha;
  if (!isOwnCopy) return guess;
  throw new InputError(
    `Can't tell where ${name} began: the default branch here, ${guess.name}, is its own copy, so its pushed commits would go unread.`,
    {
      remedy: phrase`Name the branch to compare with in ${setting.base}, fetching it first if need be, or pass ${setting.base} ${guess.name} to review only what is not pushed.`,
    },
  );
}

async function listBranches(location: Location): Promise<Map<string, Commit>> {
  const format = "--format=%(refname) %(objectname) %(symref)";
  const output = await location.git.run(["for-each-ref", format, "refs/heads", "refs/remotes"]);
  const branches = new Map<string, Commit>();
  for (const line of output.toString().split("\n").filter(Boolean)) {
    const [ref = "", sha = "", pointsTo] = line.split(" ");
    branches.set(ref, { name: (pointsTo || ref).replace(/^refs\/\w+\//, ""), sha });
  }
  return branches;
}

function defaultBranch(branches: ReadonlyMap<string, Commit>): Commit {
  const only = branches.size === 1 ? [...branches.keys()] : [];
  const candidates = [...DEFAULT_BRANCHES, ...only.filter((ref) => ref.startsWith("refs/heads/"))];
  const found = candidates.map((ref) => branches.get(ref)).find(Boolean);
  if (found) return found;
  throw new InputError(
    "Can't tell which branch is the default: there is no origin/HEAD, main or master.",
    {
      remedy: phrase`Name the branch to compare with in ${setting.base}, fetching it first if need be, or pass ${setting.base} HEAD to review only uncommitted work.`,
    },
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
  const cure = isShallow(location)
    ? UNSHALLOW
    : phrase`Pass a ${setting.base} from the same history.`;
  throw new InputError(`${target.name} and ${tipName} have no merge base.`, { remedy: cure });
}

function isShallow({ commonDir }: Location): boolean {
  return existsSync(join(commonDir, "shallow"));
}
