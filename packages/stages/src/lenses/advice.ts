import type { Finding, ReviewState, Severity } from "@revtrace/core";
import type { ADVICE_LENSES } from "@revtrace/core/internal";
import type { Verdict } from "../findings/replies.ts";
import type { Rules } from "../shared/rules.ts";

/** What each lens that a config can turn on by name looks for. */
export const ADVICE_CONCERNS: Record<string, string> = {
  maintainability:
    "Added code that will be hard to read or change: logic that is repeated or that the repository already has, dead or unreachable code, a name or comment that misleads, a typo, an unexplained constant, needless complexity, an error that hides its cause, or a break with the conventions around it. Leave formatting to formatters.",
  testing:
    "Behaviour that the change adds or alters and that no test exercises, after a search for such tests; name the case to test, and quote the untested line. Also a test that can't fail, checks the wrong thing, or depends on time, order or the network.",
  performance:
    "Avoidable cost on a path that is hot or handles much data: work repeated in a loop, a query or request for each item, needless copies or allocations, blocking calls in asynchronous code, and growth without a bound.",
} satisfies Record<(typeof ADVICE_LENSES)[number], string>;

/** Whether the source is a built-in lens of advice, and not a team's own lens of that name. */
export function givesAdvice(source: string, { lenses }: Rules): boolean {
  const isOwn = lenses.some(({ name, instructions }) => name === source && instructions);
  return !isOwn && Object.hasOwn(ADVICE_CONCERNS, source);
}

/** Advice has the lowest rating, so that it can't raise that of a defect which it is merged with. */
const ADVICE_SEVERITY = "low";

/** The rating of a lens's claim. */
export function rateClaim(claimed: Severity, lens: string, rules: Rules): Severity {
  return givesAdvice(lens, rules) ? ADVICE_SEVERITY : claimed;
}

/** The verifier may reject advice, but not rate it. */
export function keepAdviceRating(verdict: Verdict, source: string, rules: Rules): Verdict {
  return givesAdvice(source, rules) ? { ...verdict, severity: null } : verdict;
}

/** A lens is not told of advice, or a defect that it touches on would never be reported as one. */
export function withoutAdvice<T extends { source: string }>(all: readonly T[], rules: Rules): T[] {
  return all.filter(({ source }) => !givesAdvice(source, rules));
}

/** Marked by their source, which the cache and a pull request's comments both keep. */
export function markAdvice(state: ReviewState, rules: Rules): ReviewState {
  const mark = (finding: Finding): Finding =>
    finding.severity === ADVICE_SEVERITY && givesAdvice(finding.source, rules)
      ? { ...finding, advice: true }
      : finding;
  const markAll = <T extends { findings: Finding[] }>(result: T): T => ({
    ...result,
    findings: result.findings.map(mark),
  });
  return {
    ...state,
    unitResults: state.unitResults.map(markAll),
    reused: state.reused.map(markAll),
    earlier: state.earlier.map((one) => ({ ...one, finding: one.finding && mark(one.finding) })),
  };
}
