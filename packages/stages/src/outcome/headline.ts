import type { ReviewState, Status } from "@revtrace/core";
import { count } from "../wording.ts";

type Facts = Pick<ReviewState, "coverage" | "findings" | "unlisted">;

/** Only a `success` that a model's review covers may say that no defects were found. */
export function headlineOf(status: Status, { coverage, findings, unlisted }: Facts): string {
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
    return `No model read this change. The analyzers report ${count(introduced, "finding")}.`;
  }
  if (introduced > 0) return `${count(introduced, "verified defect")} found.`;
  if (unlisted > 0) return `Nothing to report, apart from ${count(unlisted, "minor finding")}.`;
  return findings.length > 0
    ? "This change introduces no verified defects."
    : "No verified defects found.";
}
