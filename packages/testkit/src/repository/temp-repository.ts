import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

/** What `git init` wrote of the file system. It is asked once, since starting git is slow. */
let initialConfig: string | undefined;

function createGit(cwd: string, input?: string): TempRepository["git"] {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
  };
  const options = { cwd, env, input, stdio: "pipe", maxBuffer: 2 ** 30 } as const;
  return (...args) => execFileSync("git", args, options).toString();
}

/** A repository on the branch `main`, with a first commit when `files` are given. */
export function createTempRepository(files?: Record<string, string | Uint8Array>): TempRepository {
  const folder = createTempFolder();
  const { path } = folder;
  const git = createGit(path);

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

  if (initialConfig === undefined) {
    git("init", "--quiet", "--template=");
    initialConfig = readFileSync(join(path, ".git/config"), "utf8");
  }
  write({ ".git/config": initialConfig + CONFIG, ".git/HEAD": "ref: refs/heads/main\n" });
  for (const name of ["objects", "refs/heads", "hooks", "info"]) {
    mkdirSync(join(path, ".git", name), { recursive: true });
  }
  if (files) commitAll("Add the first files", files);
  return { ...folder, write, commit, git, remove: folder[Symbol.dispose] };
}

/** The diff that git prints between two sets of files. */
export function diffOf(before: Record<string, string>, after: Record<string, string>): string {
  const repository = createTempRepository();
  try {
    const attributes = Object.entries(after).filter(([name]) => name.endsWith(".gitattributes"));
    repository.write(Object.fromEntries(attributes));
    // One process makes both commits, and it neither unpacks them nor waits for the disk.
    const git = createGit(repository.path, toImport("before", before) + toImport("after", after));
    git("-c", "fastimport.unpackLimit=0", "-c", "core.fsync=none", "fast-import");
    return repository.git("diff", "before", "after", "--");
  } finally {
    repository.remove();
  }
}

/** A first commit of these files, in the words of `git fast-import`. */
function toImport(branch: string, files: Record<string, string>): string {
  const entries = Object.entries(files).map(([name, text]) => {
    const quoted = name.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
    return `M 100644 inline "${quoted}"\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  });
  return `commit refs/heads/${branch}\ncommitter Revtrace <> 0 +0000\ndata 0\n${entries.join("")}\n`;
}
