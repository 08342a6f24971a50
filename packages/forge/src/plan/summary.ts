import type { Finding, Report } from "@revtrace/core";
import { shorten } from "@revtrace/core/internal";
import { renderSummaryComment, type SummaryEntry } from "@revtrace/report/internal";
import type { FollowedFinding } from "./follow.ts";
import { encodeState } from "./marker.ts";
import type { PostedThread } from "./posted.ts";
import { listTold, type SummaryState, type TrackedFinding } from "./state.ts";

const MAX_BODY_CHARS = 65_536;
const MAX_STATE_CHARS = 32_000;
/** A marker's characters apart from its state, signature included, with some to spare. */
const MARKER_FRAME_CHARS = 200;

export interface PlannedSummary {
  text: string;
  state: SummaryState;
}

/** `followed` has the most important first, and `threads` is by the key of each place. */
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

  const withdrawn = listWithdrawn(report, threads);
  const entries = groupPlaces(followed.filter(({ tracked }) => isCurrent(tracked))).flatMap(
    (places) => toSummaryEntry(places, threads, withdrawn, push.number) ?? [],
  );
  const commits = { headSha: push.head, previousSha: previous?.head ?? null };
  const summary = { report, ...commits, entries, forgotten: forgotten.length };
  const room = MAX_BODY_CHARS - MARKER_FRAME_CHARS - encodeState(state).length;
  return { text: renderSummaryComment(summary, room), state };
}

/** The keys of the threads whose finding this review withdraws, or an earlier one did. */
function listWithdrawn({ answers = [] }: Report, threads: Map<string, PostedThread>): Set<string> {
  const replies = [...new Set(threads.values())].flatMap((thread) => thread.replies ?? []);
  const all = [...answers, ...replies.flatMap(({ answer }) => answer ?? [])];
  return new Set(all.flatMap(({ outcome, id }) => (outcome === "withdrawn" ? id : [])));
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

/** The places of each entry. A finding is not called fixed while any of its places is open. */
function groupPlaces(followed: FollowedFinding[]): FollowedFinding[][] {
  const byCause = Map.groupBy(followed, ({ tracked }) => tracked.cause?.id ?? tracked);
  return [...byCause.values()].flatMap((places) => {
    const open = places.filter(({ tracked, dismissed }) => !tracked.fixed && !dismissed);
    const dismissed = places.filter((place) => place.dismissed);
    const fixed = open.length > 0 ? [] : places.filter(({ tracked }) => tracked.fixed);
    return [open, dismissed, fixed];
  });
}

function toSummaryEntry(
  places: FollowedFinding[],
  threads: Map<string, PostedThread>,
  withdrawn: ReadonlySet<string>,
  pushNumber: number,
): SummaryEntry | undefined {
  const lead = places.find(({ finding }) => finding?.otherPlaces) ?? places[0];
  if (!lead) return undefined;
  const { tracked, dismissed } = lead;
  const toShown = (one: FollowedFinding): Finding =>
    one.finding ?? { ...one.tracked, suggestion: null, excerpt: [] };
  const otherPlaces = places.filter((place) => place !== lead).map(toShown);
  const shown = { ...toShown(lead), otherPlaces };
  const { path, line, side, severity, title, origin, verdict } = shown;
  // A later place, or another kind of bug on a thread's lines, gets no comment, so it is explained here.
  const isTold = ({ tracked: { key }, finding }: FollowedFinding): boolean => {
    const thread = threads.get(key);
    const told = thread && listTold(thread).find((place) => place.key === key);
    return told !== undefined && (!finding || told.pattern === finding.pattern);
  };
  const isNew = places.every((place) => place.tracked.since === pushNumber);
  const change = tracked.fixed ? "fixed" : isNew ? "new" : "open";
  const thread = [lead, ...places].map((place) => threads.get(place.tracked.key)).find(Boolean);
  const ruledOut = thread && withdrawn.has(thread.finding.key) ? "withdrawn" : "dismissed";
  return {
    ...{ path, line, side, severity, title, origin, verdict, otherPlaces },
    change: dismissed ? ruledOut : change,
    returned: tracked.returned,
    reason: tracked.fixed?.reason ?? null,
    commentUrl: thread?.url ?? null,
    detail: tracked.fixed || dismissed || places.every(isTold) ? null : shown,
  };
}
