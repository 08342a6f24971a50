import { InputError, type LineEdit, type Scratch } from "@revtrace/core";
import { cacheCalls, splitLines } from "@revtrace/core/internal";
import { BlobReader } from "../blob-reader.ts";
import { type CheckOptions, checkRunner } from "../checks/runner.ts";
import { createGuardedSnapshots, type GuardedSnapshot } from "../guarded-snapshots.ts";
import { type Location, locate } from "../location.ts";
import { Revisions } from "../revisions.ts";
import { readFromDisk } from "../snapshot.ts";
import { decode, decodeFile } from "../text.ts";
import { createWorkspace } from "../workspace.ts";
import { applyFiles, type Undone, undoApply } from "./apply.ts";
import { applyEdits, findEditObstacle } from "./editable-text.ts";
import { createPatch, type EditedFile } from "./patch.ts";

export interface GitScratch extends Scratch {
  /** For `git apply`. It holds the files' real lines, secrets included. */
  patch(edits: readonly LineEdit[]): Promise<Buffer>;
  /** Writes the edits to the working tree: all of them, or with an `InputError` none. */
  apply(edits: readonly LineEdit[]): Promise<void>;
}

export interface FixSite {
  /** The git folder of this working tree alone. */
  gitDir: string;
  /** Takes back an `apply` whose process was killed. No other `apply` may be running. */
  undoApply(): Promise<Undone | undefined>;
  /** Edits are made to `head`. Guidelines and exemptions come from `base`. */
  scratchAt(revisions: Revisions, checks?: CheckOptions): GitScratch;
}

export async function openFixSite(root: string): Promise<FixSite> {
  const location = await locate(root);
  if (!location) throw new InputError(`${root} is not a git repository.`);
  return {
    gitDir: location.gitDir,
    undoApply: () => undoApply(location),
    scratchAt: (revisions, checks) => createScratch(location, Revisions.parse(revisions), checks),
  };
}

function createScratch(
  location: Location,
  revisions: Revisions,
  checks?: CheckOptions,
): GitScratch {
  const blobs = new BlobReader(location.git);
  const { base, head } = createGuardedSnapshots(location, blobs, revisions);
  /** Each file is read once, so that every draft and the patch start from the same bytes. */
  const readOriginal = cacheCalls(load);

  async function load(path: string): Promise<Buffer | string> {
    const refusal = (why: string): string => `${path} can't be edited: ${why}.`;
    const entry = (await head.entries()).get(path);
    const filtered = (await head.filteredFiles()).get(path);
    if (filtered?.isSecret) return refusal("it is behind a git filter");
    const bytes = await head.readBytes(path);
    if (!entry || !bytes) return refusal("it is not a regular file of the repository");
    const isFromIndex = revisions.head === "working-tree" && (filtered || entry.object);
    if (isFromIndex && !(await readFromDisk(location, path))?.equals(bytes)) {
      return refusal("git filters it or was told to ignore its edits, and it differs on disk");
    }
    if (!entry.object && (await location.git.run(["ls-files", "--", path])).length === 0) {
      return refusal("git doesn't track it. Run git add on it, and fix again");
    }
    const obstacle = decodeFile(path, bytes) === null ? "it is not text" : findEditObstacle(bytes);
    return obstacle ? refusal(obstacle) : bytes;
  }

  async function editFiles(edits: readonly LineEdit[]): Promise<EditedFile[]> {
    const files: EditedFile[] = [];
    for (const [path, ofFile] of Map.groupBy(edits, (edit) => edit.path)) {
      const before = await readOriginal(path);
      if (typeof before === "string") throw new InputError(before);
      files.push({ path, before, after: applyEdits(before, ofFile) });
    }
    return files;
  }

  return {
    async read(path) {
      const original = await readOriginal(path);
      if (typeof original === "string") return { refusal: original };
      return { lines: splitLines(decode(original)) };
    },
    async draft(edits) {
      const files = await editFiles(edits);
      const before = new Map(files.map((file) => [file.path, file.before]));
      const after = new Map(files.map((file) => [file.path, file.after]));
      const sides = { base: overlayContents(base, before), head: overlayContents(head, after) };
      return {
        diff: (await createPatch(location, files.map(asUtf8))).toString(),
        workspace: createWorkspace(location, sides, base),
        checks: checks && checkRunner(location, revisions, sides.head, checks, after),
      };
    },
    patch: async (edits) => createPatch(location, await editFiles(edits)),
    apply: async (edits) => applyFiles(location, await editFiles(edits)),
  };
}

function asUtf8({ path, before, after }: EditedFile): EditedFile {
  return { path, before: Buffer.from(decode(before)), after: Buffer.from(decode(after)) };
}

function overlayContents(
  snapshot: GuardedSnapshot,
  contents: ReadonlyMap<string, Buffer>,
): GuardedSnapshot {
  return {
    ...snapshot,
    edited: new Set(contents.keys()),
    async readText(path) {
      const bytes = contents.get(path);
      return bytes ? decode(bytes) : snapshot.readText(path);
    },
  };
}
