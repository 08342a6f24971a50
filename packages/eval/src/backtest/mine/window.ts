import { InputError } from "@revtrace/core";
import { formatCount, parseSince, phrase, setting } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";
import type { History, LoggedCommit } from "@revtrace/workspace/internal";

/** Which part of the history is read. Both a change and its fix must lie in it. */
export interface HistoryWindow {
  /** Where the history ends. By default, `HEAD`. */
  head?: string | undefined;
  /** Keeps to changes from this date on, such as `2026-03-01`. It is in UTC unless it says otherwise. */
  since?: string | undefined;
  /** Keeps to this many commits along first parents, so a merged branch counts as one. */
  last?: number | undefined;
}

/** Each commit comes after its parents. */
export async function readWindow(
  repository: Repository,
  history: History,
  { head: given, since, last = Infinity }: HistoryWindow,
): Promise<{ head: string; commits: LoggedCommit[] }> {
  const earliest = parseSince(since);
  const line = await history.listMainLine(given ?? "HEAD", last + 1);
  const head = line[0]?.sha;
  if (!head && given === undefined) {
    throw new InputError(`${repository.root} has no commits yet, so there is no history to read.`);
  }
  if (!head) {
    throw new InputError(`"${given}" is not a commit in ${repository.root}.`, {
      remedy: phrase`Name one with ${setting.head}.`,
    });
  }
  const length = line.slice(0, last).findLastIndex(({ time }) => time >= earliest) + 1;
  const base = line[length]?.sha;
  if (!base && history.isShallow) {
    const held = line.length - 1;
    throw new InputError(
      `This is a shallow clone with only ${formatCount(line.length, "commit")}, so bugs can't be traced to the changes that made them. Run \`git fetch --unshallow\`, or set \`fetch-depth: 0\` in a workflow's checkout.`,
      {
        remedy: held > 1 ? phrase`To read only what is here, set ${setting.last} to ${held}.` : "",
      },
    );
  }
  return { head, commits: await history.listCommits(head, base) };
}
