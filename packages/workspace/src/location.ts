import { realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { createGit, type Git, GitError } from "./git.ts";

/** Where a repository keeps its parts. */
export interface Location {
  /** The working tree, or the git folder of a bare repository. */
  root: string;
  bare: boolean;
  gitDir: string;
  commonDir: string;
  indexFile: string;
  objectFormat: string;
  /** Git with the user's config. Use it only for commands that read no file's content. */
  git: Git;
}

const QUESTIONS = [
  "--path-format=absolute",
  "--git-dir",
  "--git-common-dir",
  "--show-object-format",
  "--is-inside-work-tree",
  "--show-cdup",
];

/** With `isGitFolder`, it is opened as a bare repository, which a git config may allow only by name. */
export async function locate(
  folder: string,
  { isGitFolder = false } = {},
): Promise<Location | undefined> {
  const named = isGitFolder ? { GIT_DIR: folder } : {};
  let output: Buffer;
  try {
    output = await createGit(folder, named).run(["rev-parse", ...QUESTIONS]);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (error.code === "ENOENT" || /not a git repository|cannot change to/.test(error.message)) {
      return undefined;
    }
    throw error;
  }
  const [gitDir = "", commonDir = "", objectFormat = "", inWorkTree, up = ""] = output
    .toString()
    .split("\n");
  const bare = isGitFolder || inWorkTree !== "true";
  const root = bare ? resolve(gitDir) : resolve(await realpath(folder), up);
  const indexFile = findIndexFile(resolve(gitDir));
  const git = createGit(root, { ...named, GIT_INDEX_FILE: indexFile });
  return { root, bare, gitDir, commonDir: resolve(commonDir), indexFile, objectFormat, git };
}

/** In a hook of `git commit --all`, what is about to be committed is in an index of its own. */
function findIndexFile(gitDir: string): string {
  const named = resolve(process.env.GIT_INDEX_FILE ?? ".");
  return process.env.GIT_INDEX_FILE && dirname(named) === gitDir ? named : join(gitDir, "index");
}
