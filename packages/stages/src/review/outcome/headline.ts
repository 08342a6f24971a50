import type { FileCoverage, ReviewState, Status } from "@revtrace/core";
import { formatCount, formatNumber } from "@revtrace/core/internal";
import { isLeftOut } from "../../change/classify.ts";
import { SAMPLE_REASON } from "./coverage.ts";

type Facts = Pick<ReviewState, "coverage" | "findings" | "unlisted" | "dismissed">;

export function writeHeadline(status: Status, facts: Facts): string {
  const { length } = facts.coverage;
  const coverage = facts.coverage.filter((file) => !isLeftOut(file));
  const outcome = describeOutcome(status, { ...facts, coverage });
  if (coverage.length === length) return outcome;
  const leftOut = `${formatNumber(length - coverage.length)} of ${formatCount(length, "file")}`;
  return `${coverage.length > 0 ? outcome : "Nothing was reviewed."} The given paths left out ${leftOut}.`;
}

/** Only a `success` that a model's review covers may say that no defects were found. */
function describeOutcome(status: Status, facts: Facts): string {
  const { coverage, findings, dismissed } = facts;
  const introduced = findings.filter((finding) => finding.origin === "introduced").length;
  const soFar = introduced > 0 ? ` ${formatCount(introduced, "finding")} so far.` : "";
  const unread = describeUnread(coverage);
  const gap = unread ? ` No model read ${unread}.` : "";

  if (status === "reviewer_failed")
    return `The review failed, so this change is not cleared.${gap}${soFar}`;
  if (status === "verifier_failed")
    return `The review is incomplete: the verifier failed.${gap}${soFar}`;
  if (status !== "success")
    return `The review is incomplete${unread ? `: no model read ${unread}` : ""}.${soFar}`;
  if (coverage.length === 0)
    return "There is nothing to review: the change is empty, and no model read it.";
  if (!coverage.some(wasRead)) {
    const reporter = coverage.some(wasSampled) ? "The review has" : "The analyzers report";
    return `No model read ${unread}. ${reporter} ${formatCount(introduced, "finding")}${dismissed.length > 0 ? `, apart from ${dismissed.length} dismissed` : ""}.`;
  }
  return describeFindings(facts) + gap;
}

function wasRead({ coverage }: FileCoverage): boolean {
  return coverage === "reviewed" || coverage === "reused";
}

function wasSampled({ reason }: FileCoverage): boolean {
  return reason === SAMPLE_REASON;
}

/** Such as "2 of 5 files"; empty when a model read them all. */
function describeUnread(files: readonly FileCoverage[]): string {
  const unread = files.filter((file) => !wasRead(file));
  if (unread.length === 0) return "";
  const all = formatCount(files.length, "file");
  const share =
    unread.length === files.length ? `this change (${all})` : `${unread.length} of ${all}`;
  const sampled = unread.filter(wasSampled).length;
  return sampled > 0 ? `${share}, apart from a sample of ${sampled}` : share;
}

function describeFindings({ findings: all, unlisted, dismissed }: Facts): string {
  const findings = all.filter(({ advice }) => !advice);
  const introduced = findings.filter(({ origin }) => origin === "introduced").length;
  if (introduced > 0) return `${formatCount(introduced, "verified defect")} found.`;
  const advice = all.length - findings.length;
  const quiet = [
    ...(advice > 0 ? [`${formatCount(advice, "piece")} of advice`] : []),
    ...(unlisted > 0 ? [formatCount(unlisted, "minor finding")] : []),
    ...(dismissed.length > 0 ? [formatCount(dismissed.length, "dismissed finding")] : []),
  ];
  if (quiet.length > 0) {
    return `Nothing ${findings.length > 0 ? "new " : ""}to report, apart from ${quiet.join(" and ")}.`;
  }
  return findings.length > 0
    ? "This change introduces no verified defects."
    : "No verified defects found.";
}
