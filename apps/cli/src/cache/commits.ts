import { InputError } from "@revtrace/core";
import type { Repository } from "@revtrace/workspace";
import { gitIn } from "@revtrace/workspace/unpublished/git";

export interface Commit {
  sha: string;
  parent: string;
  /** Its author, or its merged branch's, ends in `[bot]`. */
  byBot: boolean;
}

/** Oldest first. A commit with no parent, as at the edge of a shallow clone, is no change. */
export async function recentCommits(
  { root }: Repository,
  head: string,
  count: number,
): Promise<Commit[]> {
  const list = async (args: string[], input = ""): Promise<string[][]> => {
    const command = ["rev-list", "--no-commit-header", "--format=%H%x00%an%x00%P", ...args, "--"];
    const output = await gitIn(root).run(command, { input, allowExits: [128] });
    return (output.toString().match(/[^\n]+/g) ?? []).map((line) => line.split("\0"));
  };
  const most = `--max-count=${Math.min(count, 2 ** 31 - 1)}`;
  const line = await list(["--first-parent", most, "--end-of-options", `${head}^{commit}`]);
  if (line.length === 0) {
    throw new InputError(`"${head}" is not a commit in ${root}. Name one with --head.`);
  }
  const merged = line.flatMap(([, , parents = ""]) => parents.split(" ").slice(1));
  const tips = merged.length === 0 ? [] : await list(["--no-walk", "--stdin"], merged.join("\n"));
  const bots = new Set(
    [...line, ...tips].filter(([, author]) => author?.endsWith("[bot]")).map(([sha]) => sha),
  );
  return line.toReversed().flatMap(([sha = "", , parents = ""]) => {
    const [parent, ...others] = parents.split(" ");
    return parent ? { sha, parent, byBot: [sha, ...others].some((each) => bots.has(each)) } : [];
  });
}
