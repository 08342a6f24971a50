import { chmodSync, existsSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "@revtrace/core";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import type { Location } from "../location.ts";
import { readFromDisk } from "../snapshot.ts";
import type { EditedFile } from "./patch.ts";

const Bytes = z.base64().transform((text) => Buffer.from(text, "base64"));
/** It exists only while files are being replaced, so finding one means that a process died then. */
const Journal = z.object({
  schemaVersion: z.literal(1),
  files: z.array(z.object({ path: z.string(), before: Bytes, after: Bytes })),
});

export interface Undone {
  restored: string[];
  /** Edited by someone since, and so left alone. */
  changed: string[];
}

function journalOf({ gitDir }: Location): string {
  return join(gitDir, "revtrace-apply.json");
}

/** Changes every file or none. One process at a time may call this or `undoApply`. */
export async function applyFiles(location: Location, files: readonly EditedFile[]): Promise<void> {
  if (files.length === 0) return;
  const moved: string[] = [];
  for (const { path, before } of files) {
    if (!(await readFromDisk(location, path))?.equals(before)) moved.push(path);
  }
  if (moved.length > 0) {
    throw new InputError(
      `${moved.join(", ")} changed while the fixes were validated, so nothing was applied. Review again, then fix.`,
    );
  }
  const inTheWay = files.map(({ path }) => spareOf(location, path)).find(existsSync);
  if (inTheWay) throw new InputError(`${inTheWay} is in the way, so nothing was applied. Move it.`);
  const stored = files.map(({ path, before, after }) => ({
    path,
    before: before.toString("base64"),
    after: after.toString("base64"),
  }));
  try {
    const journal = JSON.stringify({ schemaVersion: 1, files: stored });
    await writeFileAtomic(journalOf(location), journal, { mode: 0o600 });
    replaceAll(location, new Map(files.map(({ path, after }) => [path, after])));
    rmSync(journalOf(location));
  } catch (error) {
    await undoApply(location);
    throw new InputError(
      `Nothing was applied, since a file could not be written (${messageOf(error)}). Mend that, and give the patch to git apply.`,
    );
  }
}

/** Takes back an apply that did not finish. Undefined when there is none. */
export async function undoApply(location: Location): Promise<Undone | undefined> {
  const journal = journalOf(location);
  let files: EditedFile[];
  try {
    ({ files } = Journal.parse(JSON.parse(await readFile(journal, "utf8"))));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new InputError(
      `An earlier --apply did not finish, and ${journal} can't be read. Check your files with git diff, then delete it.`,
    );
  }
  const restored = new Map<string, Buffer>();
  const changed: string[] = [];
  for (const { path, before, after } of files) {
    const now = await readFromDisk(location, path);
    if (now) await rm(spareOf(location, path), { force: true }).catch(() => {});
    if (now?.equals(after)) restored.set(path, before);
    else if (!now?.equals(before)) changed.push(path);
  }
  replaceAll(location, restored);
  await rm(journal);
  return { restored: [...restored.keys()], changed };
}

/** Beside the file, since a rename can't cross file systems. */
function spareOf({ root }: Location, path: string): string {
  return `${join(root, path)}.revtrace-new`;
}

/** All is written before the first rename, and no signal's handler can run between two of them. */
function replaceAll(location: Location, contents: ReadonlyMap<string, Buffer>): void {
  for (const [path, bytes] of contents) {
    const { mode } = statSync(join(location.root, path));
    writeFileSync(spareOf(location, path), bytes, { flag: "wx", mode, flush: true });
    chmodSync(spareOf(location, path), mode);
  }
  for (const path of contents.keys())
    renameSync(spareOf(location, path), join(location.root, path));
}
