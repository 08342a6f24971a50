import { join, resolve, sep } from "node:path";
import { type LineEdit, type Phrase, wordProblem } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";
import type { Setup } from "../setup.ts";

/** What would keep `git apply`, run in `cwd`, from making these edits to the working tree. */
export async function listPatchCaveats(
  { cwd, settingNames }: Setup,
  repository: Repository,
  edits: readonly LineEdit[],
): Promise<string[]> {
  const { root } = repository;
  const paths = [...new Set(edits.map(({ path }) => path))];
  const here = join(resolve(cwd), sep);
  const outside = here.startsWith(join(root, sep))
    ? paths.filter((path) => !join(root, path).startsWith(here))
    : [];
  // `git apply` converts a file before it compares it with a patch.
  const converted = await repository.convertedAmong(paths);
  const caveats: Phrase[] = [];
  if (outside.length > 0) {
    caveats.push(
      `Run git apply in ${root}. In this folder it would silently skip ${outside.join(", ")}.`,
    );
  }
  if (converted.length > 0) {
    caveats.push(
      phrase`Git converts ${converted.join(", ")} by an attribute, so git apply may refuse the patch. Use ${setting.apply}.`,
    );
  }
  return caveats.map((caveat) => wordProblem(caveat, settingNames));
}
