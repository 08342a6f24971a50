import type { Finding, ReviewState, Status } from "@revtrace/core";
import {
  compareSeverity,
  type Failure,
  formatCount,
  formatList,
  type Outcome,
} from "@revtrace/core/internal";
import type { ReviewSettings } from "../../shared/options.ts";
import type { ReadBy } from "./coverage.ts";
import { writeHeadline } from "./headline.ts";

interface OutcomeFacts extends ReviewState {
  failed: ReadonlyMap<number, Failure>;
  readBy: ReadBy;
  missingModelAdvice: string;
  failOn: ReviewSettings["failOn"];
}

const MOST_REASONS_OF_A_KIND = 10;

/** A review is a `success` only when nothing gives a reason to call it anything else. */
export function decideOutcome(facts: OutcomeFacts): Outcome {
  const gaps = [...readerGaps(facts), ...fileGaps(facts), ...stageGaps(facts)];
  const status = gaps.length === 0 ? "success" : incompleteStatus(facts);
  const blocking = facts.findings.filter((finding) => blocks(finding, facts.failOn)).length;
  const gate = `${formatCount(blocking, "finding")} at or above the failing severity, ${facts.failOn}.`;
  const passed = status === "success" && blocking === 0;
  const headline = writeHeadline(status, facts);
  return {
    status,
    passed,
    headline: passed && facts.findings.length > 0 ? `${headline} ${explainPass(facts)}` : headline,
    reasons: blocking > 0 ? [...gaps, gate] : gaps,
  };
}

function explainPass({ findings: all, failOn }: OutcomeFacts): string {
  if (failOn === "never") return "It passes because the failing severity is set to never.";
  const findings = all.filter(({ advice }) => !advice);
  if (findings.length === 0) return "It passes because every finding is advice.";
  const introduced = findings.filter(({ origin }) => origin === "introduced");
  if (introduced.length === 0) return "It passes because every finding is pre-existing.";
  const which = introduced.length === findings.length ? "no finding" : "no new finding";
  return `It passes because ${which} reaches the failing severity, ${failOn}.`;
}

/** A budget that runs out is the user's own limit, not a failure of the reviewer or verifier. */
function incompleteStatus({ units, failed, failures }: OutcomeFacts): Status {
  const allFailed = units.length > 0 && failed.size === units.length;
  const broke = (failure: Failure): boolean => failure.cause === "error";
  if (allFailed && [...failed.values()].some(broke)) return "reviewer_failed";
  if (failures.some((failure) => failure.stage === "verify" && broke(failure))) {
    return "verifier_failed";
  }
  return "partial";
}

/** The gate's rule: whether this finding keeps a review from passing. */
export function blocks(finding: Finding, failOn: OutcomeFacts["failOn"]): boolean {
  return (
    failOn !== "never" &&
    !finding.advice &&
    finding.origin === "introduced" &&
    finding.verdict === "verified" &&
    compareSeverity(finding.severity, failOn) <= 0
  );
}

function readerGaps({ readBy, missingModelAdvice }: OutcomeFacts): string[] {
  if (readBy === "stand_in") return ["The mock provider is a stand-in that reads nothing."];
  if (readBy !== "missing") return [];
  return [`No model is configured, so only the analyzers ran. ${missingModelAdvice}`];
}

function fileGaps({ coverage }: OutcomeFacts): string[] {
  const failed = coverage.filter((file) => file.coverage === "failed");
  return [...Map.groupBy(failed, (file) => file.reason)]
    .slice(0, MOST_REASONS_OF_A_KIND)
    .map(
      ([reason, files]) => `Not reviewed: ${formatList(files.map((file) => file.path))}. ${reason}`,
    );
}

/** The failures that left a file read, but its review unfinished. */
function stageGaps({ failures }: OutcomeFacts): string[] {
  const gaps = failures.flatMap(({ stage, unit, round, cause, message }) => {
    if (cause === "unreadable") return message;
    if (stage === "verify") return `Some findings have no verdict. ${message}`;
    if (round > 0) return `A further look at the change failed. ${message}`;
    return unit === null ? message : [];
  });
  return [...new Set(gaps)].slice(0, MOST_REASONS_OF_A_KIND);
}
