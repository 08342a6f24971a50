import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { createTempFolder, type TempFolder } from "./temp-folder.ts";

/** Contents by path; null deletes the file. */
export type FileChanges = Record<string, string | Uint8Array | null>;

export interface TempRepository extends TempFolder {
  write(files: FileChanges): void;
  /** Writes `files`, commits everything in the working tree and returns the commit's sha. */
  commit(message?: string, files?: FileChanges): string;
  /** Returns git's output untrimmed, and throws when git fails. */
  git(...args: string[]): string;
  remove(): void;
}

const CONFIG = `[user]
name = Revtrace
email = revtrace@example.com
[maintenance]
auto = false
`;

/** A repository on the branch `main`, with a first commit when `files` are given. */
export function createTempRepository(files?: Record<string, string | Uint8Array>): TempRepository {
  const folder = createTempFolder();
  const { path } = folder;
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
  };

  function git(...args: string[]): string {
    const options = { cwd: path, env, stdio: "pipe", maxBuffer: 2 ** 30 } as const;
    return execFileSync("git", args, options).toString();
  }

  function write(changes: FileChanges): void {
    for (const [name, content] of Object.entries(changes)) {
      const file = join(path, name);
      if (content === null) {
        rmSync(file, { recursive: true, force: true });
      } else {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
      }
    }
  }

  function commitAll(message: string, changes: FileChanges): void {
    write(changes);
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", message);
  }

  function commit(message = "Change files", changes: FileChanges = {}): string {
    commitAll(message, changes);
    return git("rev-parse", "HEAD").trim();
  }

  // Git's own template is mostly sample hooks, which take longer to copy and remove than the rest.
  git("init", "--quiet", "--initial-branch=main", "--template=");
  for (const name of ["hooks", "info"]) mkdirSync(join(path, ".git", name));
  appendFileSync(join(path, ".git", "config"), CONFIG);
  if (files) commitAll("Add the first files", files);
  return { ...folder, write, commit, git, remove: folder[Symbol.dispose] };
}

/** The diff that git prints between two sets of files. */
export function diffOf(before: Record<string, string>, after: Record<string, string>): string {
  const repository = createTempRepository();
  const writeTree = (files: Record<string, string>): string => {
    repository.write(files);
    repository.git("add", "--all", "--force");
    return repository.git("write-tree").trim();
  };
  try {
    const base = writeTree(before);
    repository.git("rm", "-r", "--quiet", "--force", "--ignore-unmatch", ".");
    return repository.git("diff", base, writeTree(after));
  } finally {
    repository.remove();
  }
}
