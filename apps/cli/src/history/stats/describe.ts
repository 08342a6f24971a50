import type { RunStats } from "@revtrace/artifact-store";
import { formatCount, formatNumber } from "@revtrace/core/internal";
import {
  formatDay,
  formatPeriod,
  formatShare,
  numeric,
  type Overview,
  type Passage,
} from "@revtrace/report/internal";
import { describeFates, describePatterns } from "./findings.ts";
import { describeSpeed } from "./speed.ts";
import { describeSpend, describeTotalCost, formatSum } from "./spend.ts";

/** `name` is the repository's, for statistics that are not a whole team's. */
export function describeStats(stats: RunStats, name: string): Overview {
  const { finishedRuns, unfinishedRuns, fixes, repositories, period, since } = stats;
  const frame = {
    kind: "Statistics",
    subject: [
      repositories ? formatCount(repositories.length, "repository", "repositories") : name,
      ...(period ? [`reviews of ${formatPeriod(period.from, period.to)}`] : []),
      ...(since ? [`counted from ${formatDay(since)}`] : []),
    ],
    warnings: [],
  };
  if (finishedRuns + fixes.runs === 0) {
    const headline = since
      ? `No finished runs since ${formatDay(since)}.`
      : "No finished runs yet.";
    const other = since
      ? "give an earlier `--since`"
      : "look elsewhere with `--repo` or `--state-dir`";
    return {
      ...frame,
      headline,
      lead: [
        ...(unfinishedRuns > 0
          ? [`${formatCount(unfinishedRuns, "unfinished run")}. ${describeTotalCost(stats)}`]
          : []),
        `Review a change, or ${other}.`,
      ],
      figures: [],
      sections: [],
    };
  }
  const unfinished =
    unfinishedRuns > 0 ? ` (and ${unfinishedRuns} unfinished, counted only in the cost)` : "";
  return {
    ...frame,
    headline: writeHeadline(stats),
    lead: [
      `${formatCount(finishedRuns, "finished run")}${unfinished}. ${describeTotalCost(stats)}`,
    ],
    figures: listFigures(stats),
    sections: [
      { id: "outcomes", title: "What became of the findings", blocks: describeFates(stats) },
      { id: "repositories", title: "Repositories", blocks: describeRepositories(stats) },
      { id: "cost", title: "Spend and savings", blocks: describeSpend(stats) },
      { id: "patterns", title: "What keeps coming up", blocks: describePatterns(stats) },
      { id: "speed", title: "Speed", blocks: describeSpeed(stats) },
    ],
  };
}

function writeHeadline({
  findings: { total, fixed, dismissed, withdrawn },
  since,
}: RunStats): string {
  if (total === 0) return `The reviews reported no ${since ? "new " : ""}findings.`;
  const rejected = withdrawn > 0 ? "dismissed or withdrawn" : "dismissed";
  return `Of ${formatCount(total, "finding")}, ${formatNumber(fixed)} ${fixed === 1 ? "was" : "were"} fixed and ${formatNumber(dismissed + withdrawn)} ${rejected}.`;
}

function listFigures({ findings, spend, saved }: RunStats): Overview["figures"] {
  const { total, fixed, dismissed, withdrawn } = findings;
  const toFigure = (name: string, count: number): Overview["figures"][number] => ({
    name,
    value: formatNumber(count),
    note: total > 0 ? `${formatShare(count / total)} of the findings` : "no findings",
  });
  return [
    toFigure("Fixed", fixed),
    toFigure(withdrawn > 0 ? "Dismissed or withdrawn" : "Dismissed", dismissed + withdrawn),
    { name: "Spent", value: formatSum(spend), note: "on reviews and fixes" },
    {
      name: "For each finding fixed",
      value: formatSum(spend, fixed),
      note: "all the spend, divided",
    },
    {
      name: "Saved by the cache",
      value: formatSum(saved.cost),
      note: `${formatCount(saved.files, "file")} reused`,
    },
  ];
}

function describeRepositories(stats: RunStats): Passage[] {
  if (!stats.repositories) return [];
  const rows = [...stats.repositories, { ...stats, name: "Total" }].map(
    ({ name, finishedRuns, findings: { total, fixed, dismissed, withdrawn }, spend, saved }) => [
      name,
      ...[finishedRuns, total, fixed, dismissed, withdrawn].map(formatNumber),
      formatSum(spend),
      formatSum(saved.cost),
    ],
  );
  const measures = numeric("Runs", "Findings", "Fixed", "Dismissed", "Withdrawn", "Spent", "Saved");
  return [{ columns: [{ header: "Repository" }, ...measures], rows, totalled: true }];
}
