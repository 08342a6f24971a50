import type { FileDiff } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { findExcerpt, readFix, readMaskedFiles } from "./evidence.ts";
import { PastChange } from "./mine/candidate.ts";
import type { BacktestOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import type { Backtest, ReplayedChange, ShippedBug, UntouchedChange } from "./result.ts";
import { countDays } from "./round.ts";
import { isCounted, type PlayedRound } from "./run-rounds.ts";
import { compareCatches, scoreBacktest } from "./score.ts";
import type { Session } from "./session.ts";

export async function summarize(
  session: Session,
  plan: Plan,
  played: readonly PlayedRound[],
  { labels, since, last }: BacktestOptions,
): Promise<Backtest> {
  const { parts, judge, ledger, configurations } = session;
  const bugs: ShippedBug[] = [];
  const untouched: UntouchedChange[] = [];
  for (const round of played.filter(({ bugs }) => bugs.length > 0)) {
    const [own, match] = await Promise.all([readBugs(session, round), readMatch(session, round)]);
    bugs.push(...own);
    untouched.push(...match);
  }
  for (const list of [bugs, untouched])
    list.sort((a, b) => b.change.date.localeCompare(a.change.date));
  const leftOut = played.flatMap((round) => round.leftOut);
  const dates = [...bugs, ...untouched]
    .flatMap(({ counted, change }) => (counted ? change.date : []))
    .sort();
  const gaps = describeGaps({ bugs, untouched, leftOut });
  const stop = gaps.length > 0 ? parts.stop : undefined;
  const finite = (limit: number): number | null => (limit === Infinity ? null : limit);

  return {
    schemaVersion: 1,
    status: gaps.length > 0 ? "incomplete" : "complete",
    stoppedBy: stop?.by ?? null,
    reasons: stop ? [stop.reason, ...gaps] : gaps,
    warnings: [...session.warnings, ...plan.warnings],
    history: {
      ...{ repository: plan.repo, head: plan.head, since: since ?? null, last: last ?? null },
      ...{ from: dates[0] ?? null, to: dates.at(-1) ?? null },
    },
    labelsFile: labels ?? null,
    labeller:
      labels === undefined ? { model: judge.choice, usage: parts.usageOf("labeller") } : null,
    judge: { model: judge.choice, usage: parts.usageOf("judge") },
    budget: { maxCostUsd: finite(ledger.limit.costUsd), maxTokens: finite(ledger.limit.tokens) },
    spent: parts.usageOf(),
    configurations: configurations.map((configuration, at) => ({
      ...configuration,
      score: scoreBacktest(bugs, untouched, at),
      spent: parts.usageOf(configuration.name),
    })),
    comparison: configurations.length > 1 ? compareCatches(bugs) : null,
    bugs,
    untouched,
    leftOut,
  };
}

async function readBugs(session: Session, { change, bugs }: PlayedRound): Promise<ShippedBug[]> {
  const files = await readMaskedFiles(session, change);
  return Promise.all(
    bugs.map(async ({ label, fix, outcomes }) => ({
      change: measure(change, files),
      label,
      excerpt: findExcerpt(files, label),
      fix: fix && (await readFix(session, fix, label)),
      daysLived: fix && countDays(change.date, fix.date),
      counted: isCounted({ outcomes }),
      outcomes,
    })),
  );
}

async function readMatch(
  session: Session,
  { match, replays }: PlayedRound,
): Promise<UntouchedChange[]> {
  if (!match) return [];
  const counted = replays.every(({ status }) => status === "reviewed");
  return [{ change: measure(match, await readMaskedFiles(session, match)), counted, replays }];
}

function measure(change: PastChange, files: readonly FileDiff[]): ReplayedChange {
  const sum = (key: "additions" | "deletions"): number =>
    files.reduce((total, file) => total + file[key], 0);
  const size = { files: files.length, additions: sum("additions"), deletions: sum("deletions") };
  return { ...PastChange.parse(change), ...size };
}

function describeGaps({
  bugs,
  untouched,
  leftOut,
}: Pick<Backtest, "bugs" | "untouched" | "leftOut">): string[] {
  const gaps = [
    [leftOut.filter(({ status }) => status !== "rejected"), "candidate", "Not labelled"],
    [bugs.filter(({ counted }) => !counted), "bug", "Counted as neither caught nor missed"],
    [untouched.filter(({ counted }) => !counted), "untouched change", "Not reviewed"],
  ] as const;
  return gaps.flatMap(([{ length }, noun, fate]) =>
    length > 0 ? `${fate}: ${formatCount(length, noun)}.` : [],
  );
}
