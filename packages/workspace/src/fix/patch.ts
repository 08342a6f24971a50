import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Location } from "../location.ts";
import { withSandbox } from "../sandbox.ts";

export interface EditedFile {
  path: string;
  before: Buffer;
  after: Buffer;
}

const DIFF = ["diff", "--no-index", "--no-prefix", "--no-renames", "--binary", "a", "b"];

/** What `git apply` takes, in the files' own bytes. UTF-16 gets a binary patch. */
export async function createPatch(
  location: Location,
  files: readonly EditedFile[],
): Promise<Buffer> {
  if (files.length === 0) return Buffer.alloc(0);
  return withSandbox(location, undefined, async ({ folder, git }) => {
    // An edited `.gitattributes` must not convert the files beside it.
    await writeFile(join(folder, "info", "attributes"), "* -text\n", { flag: "a" });
    for (const { path, before, after } of files) {
      for (const [side, bytes] of Object.entries({ a: before, b: after })) {
        const file = join(folder, "empty", side, path);
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, bytes);
      }
    }
    const patch = (await git.run(DIFF, { allowExits: [1] })).toString("latin1");
    // A patch that names no mode leaves each file its own.
    return Buffer.from(patch.replace(/(\nindex [\da-f.]+) \d+(?=\n)/g, "$1"), "latin1");
  });
}
