import { join, sep } from "node:path";
import type { LineEdit } from "@revtrace/core";
import { gitIn } from "@revtrace/workspace/unpublished/git";

/** `git apply` runs a file through these before it compares it with a patch. */
const CONVERSIONS = ["working-tree-encoding", "ident", "filter"];

/** What would keep `git apply`, run from here, from making these edits to the working tree. */
export async function patchCaveats(root: string, edits: readonly LineEdit[]): Promise<string[]> {
  const paths = [...new Set(edits.map(({ path }) => path))];
  const here = join(process.cwd(), sep);
  const outside = here.startsWith(join(root, sep))
    ? paths.filter((path) => !join(root, path).startsWith(here))
    : [];
  const converted = await convertedAmong(root, paths);
  const caveats: string[] = [];
  if (outside.length > 0) {
    caveats.push(
      `Run git apply in ${root}. In this folder it would silently skip ${outside.join(", ")}.`,
    );
  }
  if (converted.length > 0) {
    caveats.push(
      `Git converts ${converted.join(", ")} by an attribute, so git apply may refuse the patch. Use --apply.`,
    );
  }
  return caveats;
}

async function convertedAmong(root: string, paths: readonly string[]): Promise<string[]> {
  const input = paths.join("\0");
  const output = await gitIn(root).run(["check-attr", "-z", "--stdin", ...CONVERSIONS], { input });
  const converted = [...output.toString().matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g)]
    .filter(([, , value]) => value !== "unspecified" && value !== "unset")
    .map(([, path = ""]) => path);
  return [...new Set(converted)];
}
