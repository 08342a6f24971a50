import { InputError } from "@revtrace/core";
import { locate } from "../location.ts";
import { ObjectName } from "../revisions.ts";
import { decodeSettings } from "../text.ts";
import type { FileEdit } from "./edits.ts";
import { readEdits } from "./read-edits.ts";

export interface LoggedCommit {
  sha: string;
  parents: string[];
  /** When it was committed, in milliseconds. */
  time: number;
  /** When it was written, which a rebase keeps. */
  authorTime: number;
  message: string;
}

/** A repository's past, read in bulk. */
export interface History {
  isShallow: boolean;
  /** The commits along first parents, newest first. None if `head` is no commit. */
  listMainLine(head: string, most?: number): Promise<Pick<LoggedCommit, "sha" | "time">[]>;
  /** Every commit that `head` holds and `base` doesn't, each after its parents. */
  listCommits(head: string, base?: string): Promise<LoggedCommit[]>;
  /**
   * Gives each commit's edits in turn. A merge has those files that differ from every parent's.
   * Resolves to the wanted paths that were left out, since the clone lacks a version of them.
   */
  readEdits(
    commits: readonly LoggedCommit[],
    isWanted: (path: string) => boolean,
    onCommit: (sha: string, edits: FileEdit[]) => void,
  ): Promise<string[]>;
}

export async function openHistory(root: string): Promise<History> {
  const location = await locate(root);
  if (!location) throw new InputError(`${root} is not a git repository.`);
  const { git } = location;
  const shallow = await git.run(["rev-parse", "--is-shallow-repository"]);
  return {
    isShallow: shallow.toString().trim() === "true",
    async listMainLine(head, most = Infinity) {
      const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${head}^{commit}`];
      const tip = (await git.run(verify, { allowExits: [1, 128] })).toString().trim();
      if (!ObjectName.safeParse(tip).success) return [];
      const count = `--max-count=${Math.min(most, 2 ** 31 - 1)}`;
      const output = await git.run(["rev-list", "--first-parent", "--timestamp", count, tip, "--"]);
      return Array.from(output.toString().matchAll(/(\d+) (\w+)/g), ([, seconds, sha = ""]) => ({
        sha,
        time: Number(seconds) * 1000,
      }));
    },
    async listCommits(head, base) {
      const range = [ObjectName.parse(head), ...(base ? [`^${ObjectName.parse(base)}`] : [])];
      const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%x00%ct %at %H %P%n%B"];
      const list = ["rev-list", "--topo-order", "--reverse", ...format, ...range, "--"];
      return (await git.run(list)).toString("latin1").split("\0").slice(1).map(parseCommit);
    },
    readEdits: (commits, isWanted, onCommit) => readEdits(location, commits, isWanted, onCommit),
  };
}

function parseCommit(record: string): LoggedCommit {
  const end = record.indexOf("\n");
  const [seconds, written, sha = "", ...parents] = record.slice(0, end).trimEnd().split(" ");
  // Old commits hold Latin-1 without saying so.
  const message = decodeSettings(Buffer.from(record.slice(end), "latin1")).trim();
  return {
    sha,
    parents,
    time: Number(seconds) * 1000,
    authorTime: Number(written) * 1000,
    message,
  };
}
