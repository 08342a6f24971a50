// A backtest's bugs as a labels file, which a team may edit and replay.

import { InputError } from "@revtrace/core";
import { parseSince } from "@revtrace/core/internal";
import type { Setup } from "@revtrace/engine/internal";
import { maskSecrets } from "@revtrace/secrets";
import type { History, LoggedCommit } from "@revtrace/workspace/internal";
import { type NamedRow, readLabels } from "../cases/read-labels.ts";
import { refuseIfAny } from "../cases/refuse.ts";
import type { MinedHistory } from "./mine/candidate.ts";
import { readHeading, readSubject } from "./mine/messages.ts";
import type { Backtest } from "./result.ts";
import { type FixCommit, type Round, toFixCommit } from "./round.ts";

/**
 * Every confirmed bug, as JSON Lines that `eval` takes. A change has one row, so each label also
 * names its own fix. The subject is no `title`, which the reviewer would see: a merge may have set it.
 */
export function formatLabels({ history, bugs }: Backtest): string {
  const byChange = Map.groupBy(bugs, ({ change }) => `${change.base} ${change.head}`);
  const rows = [...byChange.values()].map((own) => {
    const { pr, subject, base, head } = own[0]?.change ?? {};
    const expected = own.map(({ label, fix }) => ({ ...label, fix: fix?.commit }));
    return { repo: history.repository, pr, subject, base, head, fix: expected[0]?.fix, expected };
  });
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** A row without labels is left out: a fix has touched its change, so it shows no noise either. */
export async function readLabelledRounds(
  { cwd }: Setup,
  history: History,
  mined: MinedHistory,
  { labels, since }: { labels: string; since: string | undefined },
): Promise<Round[]> {
  const rounds: Round[] = [];
  const problems: string[] = [];
  for (const row of await readLabels(labels, cwd)) {
    if (row.expected.length === 0) continue;
    try {
      rounds.push(await toRound(row, history, mined));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(`${row.place}: ${error.message}`);
    }
  }
  refuseIfAny(problems);
  return rounds.filter(({ change }) => Date.parse(change.date) >= parseSince(since));
}

/** Mining knows when a pull request landed, which its own commits don't say. */
async function toRound(row: NamedRow, history: History, mined: MinedHistory): Promise<Round> {
  const [base, head] = [await readCommit(history, row.base), await readCommit(history, row.head)];
  const known = mined.candidates.filter((each) => each.head === head.sha);
  const { date, subject, pr } = known[0] ?? describeCommit(head);
  const readFix = async (name: string): Promise<FixCommit> => {
    const fix = await readCommit(history, name);
    const pair = known.find((each) => each.fix === fix.sha);
    if (pair) return toFixCommit(pair);
    return { base: fix.parents[0] ?? fix.sha, commit: fix.sha, ...describeCommit(fix) };
  };
  const bugs = row.expected.map(async ({ fix = row.fix, ...label }) => ({
    label: { ...label, comment: maskSecrets(label.comment) },
    fix: fix ? await readFix(fix) : null,
  }));
  const words = { title: row.title, description: row.description };
  return {
    change: { base: base.sha, head: head.sha, date, subject, pr: row.pr ?? pr, ...words },
    candidates: [],
    bugs: await Promise.all(bugs),
  };
}

async function readCommit(history: History, name: string): Promise<LoggedCommit> {
  const [own, parent] = await history.listMainLine(name, 2);
  const commit = own && (await history.listCommits(own.sha, parent?.sha)).at(-1);
  if (commit) return commit;
  throw new InputError(`This repository has no commit ${name}. Fetch it, or remove the row.`);
}

function describeCommit({
  time,
  message,
}: LoggedCommit): Pick<FixCommit, "date" | "subject" | "pr"> {
  const { title = readSubject(message), pr = null } = readHeading(message);
  return { date: new Date(time).toISOString(), subject: maskSecrets(title), pr };
}
