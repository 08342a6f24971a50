// Each bug as its change, the review and the real fix, and each untouched change with a finding.
import { type Finding, listPlaces } from "@revtrace/core";
import { formatCount, overlaps, pointsAt } from "@revtrace/core/internal";
import type { Card, Pane } from "@revtrace/report/internal";
import type { Backtest, Outcome, ShippedBug, UntouchedChange } from "../result.ts";
import { toFixPane } from "./fix-pane.ts";
import { formatDays, listReferences, prefixName, toPlace } from "./wording.ts";

const MOST_OTHERS = 3;

export const MARKS = {
  caught: { label: "caught", tone: "good" },
  missed: { label: "missed", tone: "bad" },
  failed: { label: "failed", tone: "incomplete" },
  not_run: { label: "not run", tone: "incomplete" },
} as const;

export function toCardId(backtest: Backtest, bug: ShippedBug): string {
  return `bug-${backtest.bugs.indexOf(bug) + 1}`;
}

export function toBugCard(backtest: Backtest, bug: ShippedBug): Card {
  const { change, outcomes, daysLived } = bug;
  const marks = outcomes.map(({ status }, at) => ({
    ...MARKS[status],
    label: prefixName(backtest, at, MARKS[status].label),
  }));
  const reviews = outcomes.map((outcome, at) => ({
    heading: prefixName(backtest, at, "The review"),
    ...describeOutcome(outcome, bug),
  }));
  return {
    id: toCardId(backtest, bug),
    marks: marks.length > 0 ? marks : [{ label: "bug", tone: "neutral" }],
    title: change.subject,
    facts: daysLived === null ? [] : [`lived ${formatDays(daysLived)}`],
    columns: [[toChangePane(bug)], reviews, [toFixPane(bug)]].filter(({ length }) => length > 0),
  };
}

function toChangePane({ change, label, excerpt }: ShippedBug): Pane {
  const { path, startLine } = label;
  const lines = excerpt.map((line) => ({ ...line, flagged: pointsAt(toPlace(label), line) }));
  const { files, additions, deletions } = change;
  return {
    heading: "The bug",
    title: `${path}:${startLine}`,
    gist: label.comment,
    facts: listReferences(change.pr, change.head, change.date),
    listings: [{ path, caption: path, lines }],
    notes: [
      ...(lines.length === 0 ? ["The change did not edit these lines."] : []),
      `The whole change: ${formatCount(files, "file")}, +${additions} −${deletions}.`,
    ],
  };
}

function describeOutcome(
  { finding, reasons, replay }: Outcome,
  { label }: ShippedBug,
): Omit<Pane, "heading"> {
  if (finding) {
    return {
      ...describeFinding(finding, !overlaps(finding, toPlace(label))),
      notes: reasons.map((reason) => `The judge: ${reason}`),
    };
  }
  const { findings } = replay;
  if (findings.length === 0) return { title: "Nothing was reported." };
  const more = findings.length - MOST_OTHERS;
  return {
    title: `This bug was not reported, but ${formatCount(findings.length, "other finding was", "other findings were")}.`,
    notes: [
      ...findings
        .slice(0, MOST_OTHERS)
        .map(({ severity, title, path, line }) => `${severity}: ${title} (${path}:${line})`),
      ...(more > 0 ? [`And ${more} more.`] : []),
    ],
  };
}

function describeFinding(finding: Finding, withCode: boolean): Omit<Pane, "heading"> {
  const { severity, title, path, line, explanation, excerpt, suggestion } = finding;
  const code = excerpt.map((each) => ({ ...each, flagged: pointsAt(finding, each) }));
  const suggested = (suggestion?.trimEnd().split(/\r?\n/) ?? []).map(
    (text) => ({ kind: "added", oldLine: null, newLine: null, text }) as const,
  );
  const others = listPlaces(finding).length - 1;
  return {
    severity,
    title,
    facts: [`${path}:${line}`, ...(others > 0 ? [formatCount(others, "other place")] : [])],
    prose: explanation,
    listings: [
      { path, caption: path, lines: withCode ? code : [] },
      { path, caption: "Its suggestion", lines: suggestion ? suggested : [] },
    ],
  };
}

export function toNoiseCard(
  backtest: Backtest,
  { change, replays }: UntouchedChange,
  number: number,
): Card {
  const counts = replays.map(({ findings }) => formatCount(findings.length, "finding"));
  return {
    id: `untouched-${number + 1}`,
    marks: counts.map((count, at) => ({
      label: prefixName(backtest, at, count),
      tone: "incomplete",
    })),
    title: change.subject,
    facts: listReferences(change.pr, change.head, change.date),
    columns: replays.map(({ findings }, at) => {
      const heading = prefixName(backtest, at, "Finding");
      if (findings.length === 0) return [{ heading, title: "Nothing was reported." }];
      return findings.map((finding) => ({ heading, ...describeFinding(finding, true) }));
    }),
  };
}
