import { isAbsolute, resolve } from "node:path";
import { readAttributes, toRawPaths } from "./attributes.ts";
import type { Location } from "./location.ts";
import { ObjectName, type Revisions } from "./revisions.ts";
import { emptyObject } from "./sandbox.ts";

export interface CommitSummary {
  sha: string;
  /** Undefined for a first commit, and at the edge of a shallow clone. */
  firstParent: string | undefined;
  /** Its own author's name, then those of the tips that it merges. */
  authors: string[];
}

/** What git knows of a repository's settings, branches and history. */
export interface RepositoryFacts {
  readonly hasWorkingTree: boolean;
  /** The name of the tree with no files, which is the base before a first commit. */
  readonly emptyTree: string;
  /** The values of these keys in the repository's own config. Write the keys in lower case. */
  settings(keys: readonly string[]): Promise<Map<string, string>>;
  /** Where git looks for hooks. It is shared if the user's config names it for every repository. */
  hooks(): Promise<{ folder: string; isShared: boolean }>;
  /** Undefined before the first commit. */
  headCommit(): Promise<string | undefined>;
  /** The branch, such as `refs/heads/main`, that a revision names or is the tip of. */
  branchAt(revision: string): Promise<string | undefined>;
  /** The commits that `base` lacks: those up to `head`, and those that `branch` has held before. */
  listUnmergedCommits(base: string, head: string, branch?: string): Promise<string[]>;
  /** The messages of a change's latest `count` commits, oldest first, without those of merges. */
  readCommitMessages(revisions: Revisions, count: number): Promise<string[]>;
  /** Where the first parents of the head end. */
  firstCommit(): Promise<string | undefined>;
  /** The local branches, and the one that `origin` has as its default. */
  branches(): Promise<{ local: string[]; originDefault: string | undefined }>;
  isValidBranchName(name: string): Promise<boolean>;
  /** Whether a branch of `origin` holds the commit, as of the last fetch or push. */
  isPushed(commit: string): Promise<boolean>;
  /** Up to `count` commits along first parents, newest first; none if `head` is no commit. */
  commitsUpTo(head: string, count: number): Promise<CommitSummary[]>;
  /** Those of the paths that an attribute has git filter or re-encode. */
  convertedAmong(paths: readonly string[]): Promise<string[]>;
}

const MOST_UNMERGED_COMMITS = 1000;
const CONVERSIONS = ["working-tree-encoding", "ident", "filter"];

export function createRepositoryFacts(location: Location): RepositoryFacts {
  const { git } = location;
  /** Undefined when git has no answer. */
  const ask = async (args: string[], input?: string): Promise<string | undefined> =>
    (await git.run(args, { input, allowExits: [1, 128] })).toString().trim() || undefined;
  const listCommits = async (args: string[], input?: string): Promise<string[][]> => {
    const command = ["rev-list", "--no-commit-header", "--format=%H%x00%an%x00%P", ...args, "--"];
    return (await ask(command, input))?.split("\n").map((line) => line.split("\0")) ?? [];
  };
  return {
    hasWorkingTree: !location.bare,
    emptyTree: emptyObject(location, "tree"),
    async settings(keys) {
      const all = (await ask(["config", "--local", "--includes", "--list", "-z"]))?.split("\0");
      return new Map(
        all?.flatMap((setting) => {
          const [key = "", ...value] = setting.split("\n");
          return keys.includes(key) ? [[key, value.join("\n")] as const] : [];
        }),
      );
    },
    async hooks() {
      const folder = (await git.run(["rev-parse", "--git-path", "hooks"])).toString().trim();
      const setting = await ask(["config", "--show-scope", "core.hooksPath"]);
      const isShared = isAbsolute(folder) && /^(?:global|system)\t/.test(setting ?? "");
      return { folder: resolve(location.root, folder), isShared };
    },
    headCommit: () => ask(["rev-parse", "--verify", "--quiet", "HEAD"]),
    async branchAt(revision) {
      const current = await ask(["symbolic-ref", "--quiet", "HEAD"]);
      if (revision === "HEAD" && current) return current;
      const verify = ["rev-parse", "--verify", "--quiet"];
      const named = await ask([...verify, "--symbolic-full-name", "--end-of-options", revision]);
      if (named?.startsWith("refs/heads/") || named?.startsWith("refs/remotes/")) return named;
      const commit = await ask([...verify, "--end-of-options", `${revision}^{commit}`]);
      const list = ["for-each-ref", "--format=%(refname)", `--points-at=${commit}`, "refs/heads"];
      const tips = (commit && (await ask(list))?.split("\n")) || [];
      return tips.find((tip) => tip === current) ?? tips[0];
    },
    async listUnmergedCommits(base, head, branch) {
      const list = ["rev-list", `--max-count=${MOST_UNMERGED_COMMITS}`];
      const formerTips = branch && (await ask([...list, "--walk-reflogs", branch, "--"]));
      const revisions = [head, formerTips, `^${base}`].filter(Boolean).join("\n");
      return (await ask([...list, "--stdin", "--"], `${revisions}\n`))?.split("\n") ?? [];
    },
    async readCommitMessages({ base, head }, count) {
      const tip = ObjectName.safeParse(head).data ?? "HEAD";
      const list = ["rev-list", "--no-merges", "--reverse", `--max-count=${count}`];
      const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%B%x00"];
      const output = await ask([...list, ...format, tip, `^${ObjectName.parse(base)}`, "--"]);
      return output?.split("\0").flatMap((message) => message.trim() || []) ?? [];
    },
    firstCommit: () => ask(["rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"]),
    async branches() {
      const remote = await ask(["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]);
      const local =
        (await ask(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])) ??
        // Before the first commit, the branch has no ref.
        (await ask(["branch", "--show-current"]));
      return {
        local: local?.split("\n") ?? [],
        originDefault: remote?.replace("refs/remotes/origin/", ""),
      };
    },
    isValidBranchName: async (name) =>
      Boolean(await ask(["check-ref-format", "--normalize", `refs/heads/${name}`])),
    isPushed: async (commit) =>
      Boolean(
        await ask([
          "for-each-ref",
          `--contains=${ObjectName.parse(commit)}`,
          "refs/remotes/origin",
        ]),
      ),
    async commitsUpTo(head, count) {
      const most = `--max-count=${Math.min(count, 2 ** 31 - 1)}`;
      const line = await listCommits([
        "--first-parent",
        most,
        "--end-of-options",
        `${head}^{commit}`,
      ]);
      const merged = line.flatMap(([, , parents = ""]) => parents.split(" ").slice(1));
      const tips =
        merged.length > 0 ? await listCommits(["--no-walk", "--stdin"], merged.join("\n")) : [];
      const authorBySha = new Map(tips.map(([sha, author]) => [sha, author]));
      return line.map(([sha = "", author = "", parents = ""]) => {
        const [firstParent, ...others] = parents.split(" ");
        const authors = [author, ...others.flatMap((tip) => authorBySha.get(tip) ?? [])];
        return { sha, firstParent: firstParent || undefined, authors };
      });
    },
    async convertedAmong(paths) {
      const found = await readAttributes(git, toRawPaths(paths), CONVERSIONS);
      const converts = (value: string): boolean => value !== "unspecified" && value !== "unset";
      return [...found].filter(([, values]) => values.some(converts)).map(([path]) => path);
    },
  };
}
