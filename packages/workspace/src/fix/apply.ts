import {
  chmodSync,
  chownSync,
  existsSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { replaceFile } from "@revtrace/files";
import { z } from "zod";
import { type Location, locate } from "../location.ts";
import { readFromDisk } from "../snapshot.ts";
import type { EditedFile } from "./patch.ts";

const Bytes = z.codec(z.base64(), z.custom<Buffer>(), {
  decode: (text) => Buffer.from(text, "base64"),
  encode: (bytes) => bytes.toString("base64"),
});
/** It exists only while files are being replaced, so finding one means that a process died then. */
const Journal = z.object({
  schemaVersion: z.literal(1),
  files: z.array(z.object({ path: z.string(), before: Bytes, after: Bytes, staged: z.string() })),
});
type Journal = z.infer<typeof Journal>;

export interface Undone {
  restored: string[];
  /** Edited, staged or committed by someone since, and so left alone. */
  changed: string[];
}

function getJournalPath({ gitDir }: Pick<Location, "gitDir">): string {
  return join(gitDir, "revtrace-apply.json");
}

/** The working trees of the repository around `folder` where an apply is running or was killed. */
export async function findUnfinishedApplies(folder: string): Promise<string[]> {
  const location = await locate(folder);
  if (!location) return [];
  const { commonDir } = location;
  const linked = await readdir(join(commonDir, "worktrees")).catch(() => []);
  const roots: string[] = [];
  for (const gitDir of [commonDir, ...linked.map((name) => join(commonDir, "worktrees", name))]) {
    if (!existsSync(getJournalPath({ gitDir }))) continue;
    const isOwn = gitDir === resolve(location.gitDir) && !location.bare;
    const tree = isOwn ? location : await locateWorkingTree(gitDir);
    if (tree && !tree.bare && resolve(tree.gitDir) === gitDir) roots.push(tree.root);
  }
  return roots;
}

/** A linked tree's git folder names the `.git` file in that tree. The main one lies in its tree. */
async function locateWorkingTree(gitDir: string): Promise<Location | undefined> {
  const dotGit = await readFile(join(gitDir, "gitdir"), "utf8").catch(() => gitDir);
  return locate(dirname(resolve(gitDir, dotGit.trimEnd())));
}

/** The entry changes when the user stages or commits the file, after which an undo leaves it alone. */
async function readIndexEntry({ git }: Location, path: string): Promise<string> {
  return (await git.run(["ls-files", "-z", "--stage", "--", path])).toString();
}

/** Changes every file or none. One process at a time may call this or `undoApply`. */
export async function applyFiles(location: Location, files: readonly EditedFile[]): Promise<void> {
  if (files.length === 0) return;
  const stored: Journal["files"] = [];
  for (const file of files)
    stored.push({ ...file, staged: await readIndexEntry(location, file.path) });
  const moved: string[] = [];
  for (const { path, before } of files) {
    if (!(await readFromDisk(location, path))?.equals(before)) moved.push(path);
  }
  if (moved.length > 0) {
    throw new InputError(
      `${moved.join(", ")} changed while the fixes were validated, so nothing was applied. Review again, then fix.`,
    );
  }
  const inTheWay = files.map(({ path }) => getTempPath(location, path)).find(existsSync);
  if (inTheWay) throw new InputError(`${inTheWay} is in the way, so nothing was applied. Move it.`);
  try {
    const journal = JSON.stringify(Journal.encode({ schemaVersion: 1, files: stored }));
    await replaceFile(getJournalPath(location), journal, { mode: 0o600 });
    replaceAll(location, new Map(files.map(({ path, after }) => [path, after])));
    rmSync(getJournalPath(location));
  } catch (error) {
    await undoApply(location);
    throw new InputError(
      `Nothing was applied, since a file could not be written (${errorMessage(error)}). Mend that, and give the patch to git apply.`,
    );
  }
}

/** Takes back an apply that did not finish. Undefined when there is none. */
export async function undoApply(location: Location): Promise<Undone | undefined> {
  const journal = getJournalPath(location);
  let files: Journal["files"];
  try {
    ({ files } = Journal.parse(JSON.parse(await readFile(journal, "utf8"))));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new InputError(
      phrase`An earlier ${setting.apply} did not finish, and ${journal} can't be read. Check your files with git diff, then delete it.`,
    );
  }
  const restored = new Map<string, Buffer>();
  const changed: string[] = [];
  for (const { path, before, after, staged } of files) {
    const now = await readFromDisk(location, path);
    if (now) await rm(getTempPath(location, path), { force: true }).catch(() => {});
    if (now?.equals(before)) continue;
    const isOurs = now?.equals(after) && (await readIndexEntry(location, path)) === staged;
    if (isOurs) restored.set(path, before);
    else changed.push(path);
  }
  try {
    replaceAll(location, restored);
    await rm(journal);
  } catch (error) {
    throw new InputError(
      phrase`An ${setting.apply} did not finish, and can't be undone (${errorMessage(error)}). Mend that and fix again, or keep the files as they are and delete ${journal}.`,
    );
  }
  return { restored: [...restored.keys()], changed };
}

/** A temporary path beside the file, since a rename can't cross file systems. */
function getTempPath({ root }: Location, path: string): string {
  return `${join(root, path)}.revtrace-new`;
}

/** Writes every file before renaming any, synchronously, so that a signal can't stop it halfway. */
function replaceAll(location: Location, contents: ReadonlyMap<string, Buffer>): void {
  for (const [path, bytes] of contents) {
    const { mode, uid, gid } = statSync(join(location.root, path));
    const spare = getTempPath(location, path);
    writeFileSync(spare, bytes, { flag: "wx", mode, flush: true });
    try {
      chownSync(spare, uid, gid);
    } catch {
      // Only root may give a file away, and not on every file system.
    }
    chmodSync(spare, mode);
  }
  for (const path of contents.keys())
    renameSync(getTempPath(location, path), join(location.root, path));
}
