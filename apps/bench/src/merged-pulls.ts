import { join } from "node:path";
import { git, type Range } from "./histories.ts";

/** The repositories whose pull requests are replayed push by push, each up to a fixed commit. */
export const PULL_SOURCES = {
  "gofr-dev+gofr": "59010215a383b651fd80674e1c7b5f32f4b56a11",
  "reviewdog+reviewdog": "6c307503194f0f32bf1956c7fcd2877636338db6",
  "browser-use+browser-use": "85ddbfedf609166b2d2c76c3d80506649fee82a9",
} as const;
export type PullSource = keyof typeof PULL_SOURCES;

const PULLS = 60;
const [FEWEST_COMMITS, MOST_COMMITS] = [2, 10];

/** The latest merged pull requests of 2 to 10 commits, each as its pushes, oldest first. */
export function mergedPulls(folder: string, name: PullSource): Range[][] {
  const repository = join(folder, name);
  const lines = (...args: string[]): string[] =>
    git(repository, ...args)
      .split("\n")
      .filter(Boolean);
  const merges = lines(
    "log",
    "--merges",
    "--grep=^Merge pull request",
    "--format=%P",
    PULL_SOURCES[name],
  );
  const pulls: Range[][] = [];
  for (const parents of merges) {
    const [target = "", branch = ""] = parents.split(" ");
    const heads = lines("rev-list", "--first-parent", "--reverse", `${target}..${branch}`);
    if (heads.length < FEWEST_COMMITS || heads.length > MOST_COMMITS) continue;
    const findBase = (head: string): string => git(repository, "merge-base", target, head).trim();
    pulls.push(heads.map((head) => ({ repository, base: findBase(head), head })));
    if (pulls.length === PULLS) break;
  }
  return pulls;
}
