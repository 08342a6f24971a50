import { realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import {
  type CheckRunner,
  InputError,
  type SettingNames,
  type Workspace,
  wordProblem,
} from "@revtrace/core";
import { BlobReader } from "./blob-reader.ts";
import { type CheckOptions, checkRunner } from "./checks/runner.ts";
import type { PathTest } from "./collect-diff.ts";
import { createDependencyReader } from "./dependencies.ts";
import { createRepositoryFacts, type RepositoryFacts } from "./facts.ts";
import { findSecretPaths } from "./filter-attribute.ts";
import { type GitDiff, gitDiff } from "./git-diff.ts";
import {
  createGuardedSnapshots,
  type GuardedSnapshots,
  planDiffGuard,
} from "./guarded-snapshots.ts";
import { type Location, locate } from "./location.ts";
import { pathWithin } from "./path-within.ts";
import { type Resolved, resolveSelection } from "./resolve-selection.ts";
import { revealText } from "./reveal-text.ts";
import { type ChangeSelection, ObjectName, Revisions } from "./revisions.ts";
import { withSandbox } from "./sandbox.ts";
import { createSnapshot, once } from "./snapshot.ts";
import { createWorkspace } from "./workspace.ts";

export interface RepositoryChange {
  diff: string;
  revisions: Revisions;
  /** As `workspaceAt(revisions)`, without listing the files again. */
  workspace: Workspace;
  /** The change in words, such as "the working tree against main". */
  label: string;
  /** How many files in the diff git doesn't track yet. */
  untrackedFiles: number;
  warnings: string[];
}

export interface ReadOptions {
  /** How the change's warnings name settings. */
  settingNames?: SettingNames | undefined;
  /** Which paths the review ignores, so that they don't count toward the limit of a diff's size. */
  loadIgnored?: ((workspace: Workspace) => Promise<PathTest>) | undefined;
}

/** Read-only access to a git repository. Nothing in it is written or run, except by its checks. */
export interface Repository extends RepositoryFacts {
  /** The top of the working tree, or the folder of a bare repository. */
  readonly root: string;
  /** The git folder that all linked worktrees share. */
  readonly commonDir: string;
  /** Whether the file, or the one it links to, is in the index. */
  tracks(absolutePath: string): Promise<boolean>;
  /** Those of the paths that a filter such as git-crypt, set up in this clone, keeps private. */
  findSecretPaths(listPaths: () => string[]): Promise<string[]>;
  /** Where a change starts and ends, without reading it. It may be empty. */
  resolve(selection: ChangeSelection): Promise<Omit<Resolved, "ifEmpty">>;
  /**
   * @throws InputError when the selection names no change, the change is empty against a base that
   * was guessed, or the diff is too large.
   */
  readChange(selection: ChangeSelection, options?: ReadOptions): Promise<RepositoryChange>;
  /** The diff from one end to the other, which needs no history between them. */
  diffAt(revisions: Revisions, options?: ReadOptions): Promise<string>;
  /** Whether it has these commits and all of their files, as a partial clone may not. */
  holds(commits: readonly string[]): Promise<boolean>;
  workspaceAt(revisions: Revisions): Workspace;
  /** The repository's own linters and tests, for the head revision. They run its code. */
  checksAt(revisions: Revisions, options?: CheckOptions): CheckRunner;
}

/**
 * The repository that holds `folder`. Undefined when there is none, or git is not installed.
 *
 * @throws InputError when git refuses the repository, as it does another user's.
 */
export async function findRepository(folder: string): Promise<Repository | undefined> {
  const location = await locate(folder);
  return location && createRepository(location);
}

/** For reading the past: the working tree's files and installed packages are today's. */
export async function openWithoutWorkingTree({ commonDir }: Repository): Promise<Repository> {
  const location = await locate(commonDir, { isGitFolder: true });
  if (!location) throw new InputError(`${commonDir} is no longer a git repository.`);
  return createRepository(location);
}

function createRepository(location: Location): Repository {
  const blobs = new BlobReader(location.git);
  const openSnapshots = (revisions: Revisions): GuardedSnapshots =>
    createGuardedSnapshots(location, blobs, revisions);
  const openWorkspace = (sides: GuardedSnapshots): Workspace => ({
    ...createWorkspace(location, sides),
    ...(!location.bare &&
      createDependencyReader(location, createSnapshot(location, blobs, "working-tree"))),
  });
  async function readRevisions(
    revisions: Revisions,
    { loadIgnored }: ReadOptions,
  ): Promise<GitDiff & { workspace: Workspace }> {
    const sides = openSnapshots(revisions);
    const workspace = openWorkspace(sides);
    const options = {
      ...(await planDiffGuard(sides)),
      loadIgnored: loadIgnored && once(() => loadIgnored(workspace)),
    };
    const workTree = revisions.head === "working-tree" ? location.root : undefined;
    return withSandbox(location, workTree, async (sandbox) => {
      const read = await gitDiff(location, sandbox, revisions, options);
      return { ...read, workspace, diff: await revealText(read.diff, sandbox, sides, options) };
    });
  }
  return {
    ...createRepositoryFacts(location),
    root: location.root,
    commonDir: location.commonDir,
    tracks: (absolutePath) => isTracked(location, absolutePath),

    findSecretPaths: (listPaths) => findSecretPaths(location, listPaths),

    resolve: (selection) => resolveSelection(location, selection),

    async readChange(selection, options = {}) {
      const { revisions, label, warnings, ifEmpty } = await resolveSelection(location, selection);
      const read = await readRevisions(revisions, options);
      if (read.diff === "" && ifEmpty) {
        throw new InputError([ifEmpty, ...read.warnings.flatMap((warning) => [" ", warning])]);
      }
      const worded = [...warnings, ...read.warnings].map((one) =>
        wordProblem(one, options.settingNames),
      );
      return { ...read, revisions, label, warnings: worded };
    },

    diffAt: async (revisions, options = {}) =>
      (await readRevisions(Revisions.parse(revisions), options)).diff,

    async holds(commits) {
      const names = commits.map((commit) => ObjectName.parse(commit));
      const args = ["rev-list", "--objects", "--no-walk", "--missing=print", "--quiet", ...names];
      return location.git.run([...args, "--"]).then(
        (missing) => missing.length === 0,
        () => false,
      );
    },

    // Stored revisions become git's arguments, so they are checked again.
    workspaceAt: (revisions) => openWorkspace(openSnapshots(Revisions.parse(revisions))),

    checksAt(revisions, options = {}) {
      const checked = Revisions.parse(revisions);
      return checkRunner(location, checked, openSnapshots(checked).head, options);
    },
  };
}

async function isTracked({ root, bare, git }: Location, file: string): Promise<boolean> {
  const resolved = (path: string): Promise<string> => realpath(path).catch(() => path);
  const names = [join(await resolved(dirname(file)), basename(file)), await resolved(file)].flatMap(
    (name) => pathWithin(root, name) || [],
  );
  if (bare || names.length === 0) return false;
  return (await git.run(["ls-files", "-z", "--", ...names])).length > 0;
}
