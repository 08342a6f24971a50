import type { FileCoverage, RunDetail } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { coverageGroups, isUnread, unlistedNote } from "../content/coverage.ts";
import { dismissedLines } from "../content/dismissed.ts";
import { describeOutcome, discardedNote, rankFindings, readersNote } from "../content/outcome.ts";
import type { ReportOptions } from "../options.ts";
import { phrase, printed } from "../text.ts";
import { clashLines, findingLines } from "./finding.ts";
import { field, quoteIfOdd } from "./syntax.ts";

function countFiles(files: FileCoverage[]): string {
  return coverageGroups(files)
    .map(({ coverage, total }) => `${formatCount(total, "file")} ${coverage}`)
    .join(", ");
}

/** The files that no model read, with the reasons. */
function gapLines(files: FileCoverage[]): string[] {
  return coverageGroups(files.filter(isUnread)).flatMap((group) => [
    ...[...group.listed].map(([reason, sharing]) => {
      const paths = sharing.map(({ path }) => quoteIfOdd(path)).join(", ");
      return `${group.coverage}: ${paths}${reason && ` (${reason})`}`;
    }),
    ...(group.unlisted > 0 ? [`${group.coverage}: ${unlistedNote(group)}`] : []),
  ]);
}

/** For a coding agent: what it needs to act, in few tokens. */
export function agentReport({ report }: RunDetail, { next = [] }: ReportOptions): string {
  const { label, tone } = describeOutcome(report);
  const verdict = tone === "good" ? "passed" : "not passed";
  const cause = report.status === "success" ? "" : ` (${label.toLowerCase()})`;
  return printed([
    [
      `verdict: ${verdict}${cause}. ${phrase(report.headline)}`,
      ...report.reasons.flatMap((reason) => field("reason", reason)),
      ...report.warnings.flatMap((warning) => field("warning", warning)),
      ...field("run", report.runId),
      ...field("coverage", countFiles(report.files)),
      ...gapLines(report.files),
      ...field("models", readersNote(report)),
      ...field("note", discardedNote(report)),
      ...dismissedLines(report).flatMap((line) => field("dismissed", line)),
    ],
    ...rankFindings(report).map((finding) => [
      ...findingLines(finding),
      ...clashLines(finding, report.findings),
    ]),
    next.flatMap(({ command, purpose }) => field("next", `\`${command}\` ${purpose}`)),
  ]);
}
