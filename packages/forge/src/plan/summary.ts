import type { Finding, Report } from "@revtrace/core";
import { shorten } from "@revtrace/core/internal";
import { renderSummaryComment, type SummaryEntry } from "@revtrace/report/internal";
import type { FollowedFinding } from "./follow.ts";
import { encodeState } from "./marker.ts";
import type { PostedThread } from "./posted.ts";
import type { SummaryState, TrackedFinding } from "./state.ts";

const MAX_BODY_CHARS = 65_536;
const MAX_STATE_CHARS = 32_000;
/** A marker's characters apart from its state, signature included, with some to spare. */
const MARKER_FRAME_CHARS = 200;

export interface PlannedSummary {
  text: string;
  state: SummaryState;
}

/** `followed` has the most important first, and `threads` is by key. */
export function planSummary(
  report: Report,
  followed: FollowedFinding[],
  threads: Map<string, PostedThread>,
  run: Omit<SummaryState, "findings">,
): PlannedSummary {
  const { push, previous } = run;
  const isCurrent = ({ fixed }: TrackedFinding): boolean =>
    fixed === null || fixed.push.number === push.number;
  const hasThread = ({ key }: TrackedFinding): boolean => threads.has(key);
  // If the state is too large, long-fixed findings go first, then those that a thread also stores.
  const dropOrder = (one: TrackedFinding): number =>
    (isCurrent(one) ? 0 : 4) + (hasThread(one) ? 2 : 0) + (one.fixed ? 1 : 0);
  const all = followed.map(({ tracked }) => tracked).sort((a, b) => dropOrder(a) - dropOrder(b));
  const state = fitState({ ...run, findings: all });
  const forgotten = all.slice(state.findings.length).filter((one) => !one.fixed && !hasThread(one));

  const entries = followed
    .filter(({ tracked }) => isCurrent(tracked))
    .map((one) => toSummaryEntry(one, threads.get(one.tracked.key), push.number));
  const text = renderSummaryComment(
    {
      report,
      headSha: push.head,
      previousSha: previous?.head ?? null,
      entries,
      forgotten: forgotten.length,
    },
    MAX_BODY_CHARS - MARKER_FRAME_CHARS - encodeState(state).length,
  );
  return { text, state };
}

/** Shortens the explanations, and then keeps as many of the first findings as fit. */
function fitState(state: SummaryState): SummaryState {
  const fits = (findings: TrackedFinding[]): boolean =>
    encodeState({ ...state, findings }).length <= MAX_STATE_CHARS;
  if (fits(state.findings)) return state;
  const terse = state.findings.map((one) => ({
    ...one,
    explanation: shorten(one.explanation, 200),
  }));
  let [fitting, tooMany] = [0, terse.length + 1];
  while (tooMany - fitting > 1) {
    const middle = Math.floor((fitting + tooMany) / 2);
    if (fits(terse.slice(0, middle))) fitting = middle;
    else tooMany = middle;
  }
  return { ...state, findings: terse.slice(0, fitting) };
}

function toSummaryEntry(
  { tracked, finding, dismissed }: FollowedFinding,
  thread: PostedThread | undefined,
  pushNumber: number,
): SummaryEntry {
  const shown: Finding = finding ?? { ...tracked, suggestion: null, excerpt: [] };
  const { path, line, side, severity, title, origin, verdict } = shown;
  // Another kind of bug on a thread's lines gets no comment, so it is explained here.
  const told = thread !== undefined && (!finding || thread.finding.pattern === finding.pattern);
  const change = tracked.fixed ? "fixed" : tracked.since === pushNumber ? "new" : "open";
  return {
    ...{ path, line, side, severity, title, origin, verdict },
    change: dismissed ? "dismissed" : change,
    returned: tracked.returned,
    reason: tracked.fixed?.reason ?? null,
    commentUrl: thread?.url ?? null,
    detail: tracked.fixed || dismissed || told ? null : shown,
  };
}
