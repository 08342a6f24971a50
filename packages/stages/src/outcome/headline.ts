import type { ReviewState, Status } from "@revtrace/core";
import { count } from "../wording.ts";

type Facts = Pick<ReviewState, "coverage" | "findings" | "unlisted" | "dismissed">;

/** Only a `success` that a model's review covers may say that no defects were found. */
export function headlineOf(status: Status, facts: Facts): string {
  const { coverage, findings, unlisted, dismissed } = facts;
  const read = coverage.filter(({ coverage }) => coverage === "reviewed" || coverage === "reused");
  const introduced = findings.filter((finding) => finding.origin === "introduced").length;
  const soFar = introduced > 0 ? ` ${count(introduced, "finding")} so far.` : "";

  if (status === "reviewer_failed")
    return `The review failed, so this change is not cleared.${soFar}`;
  if (status === "verifier_failed") return `The review is incomplete: the verifier failed.${soFar}`;
  if (status !== "success") {
    const share = `a model read ${read.length} of ${count(coverage.length, "file")}`;
    return `The review is incomplete: ${read.length > 0 ? share : "no model read this change"}.${soFar}`;
  }
  if (coverage.length === 0)
    return "There is nothing to review: the change is empty, and no model read it.";
  if (read.length === 0) {
    return `No model read this change. The analyzers report ${count(introduced, "finding")}${dismissed.length > 0 ? `, apart from ${dismissed.length} dismissed` : ""}.`;
  }
  if (introduced > 0) return `${count(introduced, "verified defect")} found.`;
  const quiet = [
    ...(unlisted > 0 ? [count(unlisted, "minor finding")] : []),
    ...(dismissed.length > 0 ? [count(dismissed.length, "dismissed finding")] : []),
  ];
  if (quiet.length > 0) {
    return `Nothing ${findings.length > 0 ? "new " : ""}to report, apart from ${quiet.join(" and ")}.`;
  }
  return findings.length > 0
    ? "This change introduces no verified defects."
    : "No verified defects found.";
}
