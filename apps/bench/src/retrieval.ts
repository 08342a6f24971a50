// Replays the histories through the cache with no model: the hit rate per tier, what becomes of
// one-edit twins, and how the threshold and K matter. Usage: retrieval.ts <folder of the histories>

import { parseDiff } from "@revtrace/core";
import {
  type Decision,
  type FileSignature,
  PRReviewETraceStore,
  renderHint,
  signatureOf,
  type Tier,
} from "@revtrace/etrace-cache";
import { type TwinKind, twinsOf } from "@revtrace/testkit";
import {
  changesOf,
  diffOf,
  HISTORY_NAMES,
  type HistoryName,
  historiesFolder,
} from "./histories.ts";
import { percent } from "./statistics.ts";

const LOCKFILE = /(?:^|\/)(?:go\.sum|package-lock\.json|pnpm-lock\.yaml|[\w.-]+\.lockb?)$/;
const THRESHOLDS = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const KS = [1, 2, 3, 5, 10];
/** The threshold is the lowest at which this share of the retrieved reviews is relevant. */
const MIN_PRECISION = 0.8;
/** K is the smallest whose coverage comes this close to that of the largest. */
const MAX_COVERAGE_LOSS = 0.01;
const CLEAN = { summary: "Updates a dependency; nothing else changes.", findings: [] };

interface Settings {
  threshold: number;
  topK: number;
}

interface Measure extends Settings {
  skeletons: number;
  /** The share of retrieved reviews that changed one of the same files. */
  precision: number;
  /** The share of changed files that have such a review. */
  coverage: number;
}

interface Outcome {
  history: HistoryName;
  byBot: boolean;
  paths: Set<string>;
  decision: Decision;
  /** The nearest past reviews, however far. */
  neighbours: { similarity: number; paths: string[] }[];
  twins: { kind: TwinKind; tier: Tier }[];
}

/** An analyzer covers lockfiles, so they never reach the cache. */
function include(path: string): boolean {
  return !LOCKFILE.test(path);
}

function signaturesOf(diff: string): FileSignature[] {
  return parseDiff(diff)
    .files.filter(({ path }) => include(path))
    .map(signatureOf);
}

async function replay(folder: string, history: HistoryName): Promise<Outcome[]> {
  const store = new PRReviewETraceStore();
  const unfiltered = new PRReviewETraceStore({ threshold: 0, topK: Math.max(...KS) });
  const outcomes: Outcome[] = [];
  for (const [seed, commit] of changesOf(folder, history).entries()) {
    const diff = diffOf(commit);
    const change = { title: commit.title, prSignature: signaturesOf(diff) };
    const decision = await store.recall({ ...change, identical: "review" });
    const neighbours = (await unfiltered.search(change)).map(({ similarity, etrace }) => ({
      similarity,
      paths: etrace.files.map(({ path }) => path),
    }));
    for (const target of change.prSignature.length > 0 ? [store, unfiltered] : []) {
      await target.store({ ...change, review: CLEAN, tier: decision.tier });
    }
    const twins: Outcome["twins"] = [];
    for (const { kind, diff: twin } of twinsOf(diff, { seed, include })) {
      const { tier } = await store.recall({ ...change, prSignature: signaturesOf(twin) });
      twins.push({ kind, tier });
    }
    const paths = new Set(change.prSignature.map(({ path }) => path));
    outcomes.push({ history, byBot: commit.byBot, paths, decision, neighbours, twins });
  }
  return outcomes;
}

function sharesOf(all: { tier: Tier }[]): Record<string, string | number> {
  const count = (wanted: Tier): number => all.filter(({ tier }) => tier === wanted).length;
  const share = (tier: Tier): string => `${count(tier)} (${percent(count(tier), all.length)})`;
  return {
    all: all.length,
    skeleton: share("skeleton"),
    pattern: share("pattern"),
    miss: share("miss"),
  };
}

/** With no labels for relevance, a past review counts as relevant when it changed the same file. */
function measure(outcomes: Outcome[], settings: Settings): Measure {
  let [skeletons, retrieved, relevant, files, coveredFiles] = [0, 0, 0, 0, 0];
  for (const { paths, neighbours, decision } of outcomes) {
    const top = neighbours
      .filter((n) => n.similarity >= settings.threshold)
      .slice(0, settings.topK);
    if (decision.tier === "skeleton") {
      if (top.length > 0) skeletons++;
      continue;
    }
    const shared = top.map((past) => past.paths.filter((path) => paths.has(path)));
    retrieved += top.length;
    relevant += shared.filter((some) => some.length > 0).length;
    files += paths.size;
    coveredFiles += new Set(shared.flat()).size;
  }
  return {
    ...settings,
    skeletons,
    precision: relevant / retrieved,
    coverage: coveredFiles / files,
  };
}

function printMeasures(measures: Measure[]): void {
  console.table(
    measures.map(({ precision, coverage, ...rest }) => ({
      ...rest,
      precision: percent(precision, 1),
      coverage: percent(coverage, 1),
    })),
  );
}

function printTiers<T>(groups: Map<string, T[]>, tierOf: (item: T) => { tier: Tier }): void {
  const rows = Array.from(groups, ([name, group]) => [name, sharesOf(group.map(tierOf))] as const);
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

console.log("By threshold, then by K. Relevance is for the changes that get no skeleton.");
const chosen = THRESHOLDS.map((threshold) => {
  const byK = KS.map((topK) => measure(outcomes, { threshold, topK }));
  const best = Math.max(...byK.map(({ coverage }) => coverage));
  return byK.find(({ coverage }) => coverage >= best - MAX_COVERAGE_LOSS);
}).find((candidate) => candidate && candidate.precision >= MIN_PRECISION);
if (!chosen) throw new Error("No threshold is precise enough.");
printMeasures(THRESHOLDS.map((threshold) => measure(outcomes, { threshold, topK: chosen.topK })));
printMeasures(KS.map((topK) => measure(outcomes, { threshold: chosen.threshold, topK })));
console.log(`Chosen: threshold ${chosen.threshold}, K ${chosen.topK}.`);
if (twins.some(({ tier }) => tier === "skeleton")) process.exitCode = 1;
