import { Category, type Usage } from "@revtrace/core";
import { sumOrUnknown } from "@revtrace/core/internal";
import { ContextNeeded, type Label } from "../cases/labels.ts";
import type { Accuracy, Grade, Score, Totals, Trial } from "../result.ts";

/** A change, with one configuration's scored review of it. */
export interface Scored {
  language: string | null;
  expected: Label[];
  trial: Trial;
}

export const Z_95 = 1.96;

export function totalUsage(usages: readonly Usage[]): Usage {
  const total = (key: keyof Usage): number | null => sumOrUnknown(usages.map((each) => each[key]));
  return {
    calls: total("calls") ?? 0,
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    cachedTokens: total("cachedTokens"),
    costUsd: total("costUsd"),
  };
}

export function hasFound({ findings }: Trial, label: number): boolean {
  return findings.some(
    ({ grade }) =>
      grade?.outcome === "hit" && [grade.label, ...(grade.otherLabels ?? [])].includes(label),
  );
}

/** Pools the labels and findings of all the changes. Null when there is no change. */
export function scoreChanges(changes: readonly Scored[]): Score | null {
  if (changes.length === 0) return null;
  const totals = sumTotals(changes);
  const grades = changes.flatMap(({ trial }) => trial.findings.flatMap(({ grade }) => grade ?? []));
  const count = (outcome: Grade["outcome"]): number =>
    grades.filter((grade) => grade.outcome === outcome).length;
  const clean = changes.filter(({ expected }) => expected.length === 0);
  return {
    ...totals,
    precisionInterval: wilsonInterval(totals.hits, totals.findings),
    recallInterval: wilsonInterval(totals.hits, totals.labels),
    rejected: count("rejected"),
    duplicate: count("duplicate"),
    unlabelled: count("unlabelled"),
    contested: grades.filter(({ contested }) => contested).length,
    cleanChanges: clean.length,
    cleanChangesFlagged: clean.filter(({ trial }) => trial.findings.length > 0).length,
    medianLatencyMs: median(changes.map(({ trial }) => trial.latencyMs)),
    byCategory: Category.options
      .map((category) => ({ category, ...measureAccuracy(changes, category) }))
      .filter(({ labels, findings }) => labels + findings > 0),
    byContext: byContext(changes),
    byLanguage: [...Map.groupBy(changes, ({ language }) => language)].map(([language, group]) => ({
      language,
      ...sumTotals(group),
    })),
  };
}

function sumTotals(changes: readonly Scored[]): Totals {
  return {
    changes: changes.length,
    ...measureAccuracy(changes),
    usage: totalUsage(changes.map(({ trial }) => trial.usage)),
    latencyMs: changes.reduce((sum, { trial }) => sum + trial.latencyMs, 0),
  };
}

/** A hit counts under its label's category, and any other finding under its own. */
function measureAccuracy(changes: readonly Scored[], category?: Category): Accuracy {
  const belongs = (item: { category: Category }): boolean =>
    category === undefined || item.category === category;
  const all = listLabels(changes).filter(belongs);
  const others = changes
    .flatMap(({ trial }) => trial.findings)
    .filter((finding) => finding.grade?.outcome !== "hit" && belongs(finding));
  const labels = all.length;
  const hits = all.filter(({ found }) => found).length;
  const findings = hits + others.length;
  return {
    labels,
    findings,
    hits,
    precision: findings === 0 ? null : hits / findings,
    recall: labels === 0 ? null : hits / labels,
    f1: labels === 0 ? null : (2 * hits) / (labels + findings),
  };
}

function byContext(changes: readonly Scored[]): Score["byContext"] {
  const groups = Map.groupBy(listLabels(changes), ({ contextNeeded }) => contextNeeded);
  return ContextNeeded.options.flatMap((context) => {
    const group = groups.get(context);
    if (!group) return [];
    const hits = group.filter(({ found }) => found).length;
    return { context, labels: group.length, hits, recall: hits / group.length };
  });
}

function listLabels(changes: readonly Scored[]): (Label & { found: boolean })[] {
  return changes.flatMap(({ expected, trial }) =>
    expected.map((label, index) => ({ ...label, found: hasFound(trial, index) })),
  );
}

export function wilsonInterval(hits: number, total: number): [number, number] | null {
  if (total === 0) return null;
  const squared = Z_95 ** 2;
  const centre = (hits + squared / 2) / (total + squared);
  const reach =
    (Z_95 * Math.sqrt((hits * (total - hits)) / total + squared / 4)) / (total + squared);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

export const UNKNOWN_TOKENS = {
  inputTokens: null,
  outputTokens: null,
  cachedTokens: null,
  costUsd: null,
};
