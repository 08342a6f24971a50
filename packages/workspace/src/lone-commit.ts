import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { ObjectName } from "./revisions.ts";

const SHA1_LENGTH = 40;

/**
 * Makes `folder` a bare repository whose one commit has the files of `commit`, but none of its
 * message or history. It borrows the objects, so it takes no room.
 */
export async function writeLoneCommit(
  { commonDir }: Pick<Repository, "commonDir">,
  commit: string,
  folder: string,
): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const git = createGit(folder, { GIT_DIR: folder });
  const format = ObjectName.parse(commit).length === SHA1_LENGTH ? "sha1" : "sha256";
  await git.run(["init", "--quiet", "--bare", "--template=", `--object-format=${format}`]);
  await writeFile(join(folder, "objects", "info", "alternates"), `${join(commonDir, "objects")}\n`);
  const tree = (await git.run(["rev-parse", `${commit}^{tree}`])).toString().trim();
  const who = "Revtrace <> 0 +0000";
  const input = `tree ${tree}\nauthor ${who}\ncommitter ${who}\n\nThe code after the change\n`;
  const lone = await git.run(["hash-object", "-t", "commit", "-w", "--stdin"], { input });
  await writeFile(join(folder, "HEAD"), lone);
}
