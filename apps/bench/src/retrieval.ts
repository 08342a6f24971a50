// Replays the histories through the cache with no model: the hit rate per tier, and what becomes
// of one-edit twins. Usage: retrieval.ts <folder of the histories>

import { parseDiff } from "@revtrace/core";
import {
  type Decision,
  type FileSignature,
  PRReviewETraceStore,
  renderHint,
  signatureOf,
  type Tier,
} from "@revtrace/etrace-cache";
import { createTwins, type TwinKind } from "@revtrace/testkit/internal";
import {
  HISTORY_NAMES,
  type HistoryName,
  historiesFolder,
  listHistory,
  readDiff,
} from "./histories.ts";
import { percent } from "./statistics.ts";

const LOCKFILE = /(?:^|\/)(?:go\.sum|package-lock\.json|pnpm-lock\.yaml|[\w.-]+\.lockb?)$/;
const CLEAN = { summary: "Updates a dependency; nothing else changes.", findings: [] };

interface Outcome {
  history: HistoryName;
  byBot: boolean;
  decision: Decision;
  twins: { kind: TwinKind; tier: Tier }[];
}

/** An analyzer covers lockfiles, so they never reach the cache. */
function include(path: string): boolean {
  return !LOCKFILE.test(path);
}

function computeSignatures(diff: string): FileSignature[] {
  return parseDiff(diff)
    .files.filter(({ path }) => include(path))
    .map(signatureOf);
}

async function replay(folder: string, history: HistoryName): Promise<Outcome[]> {
  const store = new PRReviewETraceStore();
  const outcomes: Outcome[] = [];
  for (const [seed, commit] of listHistory(folder, history).entries()) {
    const diff = readDiff(commit);
    const change = { title: commit.title, prSignature: computeSignatures(diff) };
    const decision = await store.recall({ ...change, identical: "review" });
    if (change.prSignature.length > 0) {
      await store.store({ ...change, review: CLEAN, tier: decision.tier });
    }
    const twins: Outcome["twins"] = [];
    for (const { kind, diff: twin } of createTwins(diff, { seed, include })) {
      const { tier } = await store.recall({ ...change, prSignature: computeSignatures(twin) });
      twins.push({ kind, tier });
    }
    outcomes.push({ history, byBot: commit.byBot, decision, twins });
  }
  return outcomes;
}

function formatShares(all: { tier: Tier }[]): Record<string, string | number> {
  const count = (wanted: Tier): number => all.filter(({ tier }) => tier === wanted).length;
  const share = (tier: Tier): string => `${count(tier)} (${percent(count(tier), all.length)})`;
  return {
    all: all.length,
    skeleton: share("skeleton"),
    pattern: share("pattern"),
    miss: share("miss"),
  };
}

function printTiers<T>(groups: Map<string, T[]>, getTier: (item: T) => { tier: Tier }): void {
  const rows = Array.from(
    groups,
    ([name, group]) => [name, formatShares(group.map(getTier))] as const,
  );
  console.table(Object.fromEntries(rows));
}

const folder = historiesFolder();
const outcomes = (await Promise.all(HISTORY_NAMES.map((name) => replay(folder, name)))).flat();

console.log("Tiers at the defaults. A change of lockfiles alone counts as a miss.");
printTiers(
  Map.groupBy(outcomes, ({ history, byBot }) => `${history}, ${byBot ? "bots" : "people"}`),
  ({ decision }) => decision,
);
const hints = outcomes
  .filter(({ decision }) => decision.tier === "skeleton")
  .map(({ decision }) => renderHint(decision)?.length ?? 0)
  .sort((a, b) => a - b);
console.log(
  `Skeleton hints: median ${hints[hints.length >> 1]} characters, at most ${hints.at(-1)}.`,
);

console.log("One-edit twins, each looked up just after its original was stored.");
const twins = outcomes.flatMap((outcome) => outcome.twins);
printTiers(
  new Map([...Map.groupBy(twins, ({ kind }): string => kind), ["all", twins]]),
  (twin) => twin,
);

if (twins.some(({ tier }) => tier === "skeleton")) process.exitCode = 1;
