import { Category } from "@revtrace/core";
import { type Column, formatCost, formatDuration, formatTokens } from "@revtrace/report";
import { numeric, type Table } from "@revtrace/report/internal";
import { ContextNeeded } from "../cases/labels.ts";
import type { Accuracy, Evaluation, Score, Totals, Trial } from "../result.ts";
import { measureColumns } from "./columns.ts";
import { formatTotalTokens, hitsIn, NOTHING, percent, UNSCORED } from "./wording.ts";

type Measures<T> = Record<string, (value: T) => string>;

const LABELS: Column = { header: "Labels", align: "right" };

const ACCURACY: Measures<Accuracy> = {
  Precision: ({ precision }) => percent(precision),
  Recall: ({ recall }) => percent(recall),
  F1: ({ f1 }) => percent(f1),
};

const EXPENSE: Measures<Pick<Totals, "usage" | "latencyMs">> = {
  Tokens: ({ usage }) => formatTotalTokens(usage),
  Cost: ({ usage }) => formatCost(usage.costUsd),
  Time: ({ latencyMs }) => formatDuration(latencyMs),
};

const SUMMARY: Measures<Score> = {
  Precision: (score) => withInterval(score.precision, score.precisionInterval),
  Recall: (score) => withInterval(score.recall, score.recallInterval),
  F1: ({ f1 }) => percent(f1),
  "Labels found": ({ hits, labels }) => `${hits} of ${labels}`,
  Findings: ({ findings }) => String(findings),
  "Matching a rejected comment": ({ rejected }) => String(rejected),
  "Repeating another finding": ({ duplicate }) => String(duplicate),
  "Matching no label": ({ unlabelled }) => String(unlabelled),
  "Clean changes with a finding": (score) =>
    score.cleanChanges === 0 ? NOTHING : `${score.cleanChangesFlagged} of ${score.cleanChanges}`,
  "Model calls": ({ usage }) => String(usage.calls),
  "Tokens in": ({ usage }) => formatTokens(usage.inputTokens),
  "Tokens out": ({ usage }) => formatTokens(usage.outputTokens),
  Cost: ({ usage }) => formatCost(usage.costUsd),
  Time: ({ latencyMs }) => formatDuration(latencyMs),
  "Median time for a change": ({ medianLatencyMs }) => formatDuration(medianLatencyMs),
};

function withInterval(share: number | null, interval: Score["recallInterval"]): string {
  const bounds = interval?.map((bound) => Math.round(bound * 100)).join("–");
  return bounds ? `${percent(share)} (${bounds})` : percent(share);
}

function renderCells<T>(measures: Measures<T>, values: readonly (T | undefined)[]): string[] {
  return Object.values(measures).flatMap((renderCell) =>
    values.map((value) => (value === undefined ? NOTHING : renderCell(value))),
  );
}

export function summaryTable({ configurations, changes }: Evaluation): Table {
  const scores = configurations.map(({ score }) => score);
  const names = numeric(...configurations.map(({ name }) => name));
  return {
    columns: [{ header: "Measure" }, ...names],
    rows: [
      ["Changes counted", ...scores.map((score) => `${score?.changes ?? 0} of ${changes.length}`)],
      ...Object.entries(SUMMARY).map(([measure, renderCell]) => [
        measure,
        ...scores.map((score) => (score ? renderCell(score) : "no score")),
      ]),
    ],
  };
}

/** A row for each key that some configuration has a group for. */
function breakdown<Key extends string | null, Group extends { labels: number }>(
  { configurations }: Evaluation,
  by: {
    header: string;
    keys: readonly Key[];
    findGroup(score: Score, key: Key): Group | undefined;
  },
  measures: Measures<Group>,
): Table {
  const names = configurations.map(({ name }) => name);
  return {
    columns: [{ header: by.header }, LABELS, ...measureColumns(Object.keys(measures), names)],
    rows: by.keys.flatMap((key) => {
      const groups = configurations.map(
        ({ score }) => (score && by.findGroup(score, key)) ?? undefined,
      );
      const labels = groups.find(Boolean)?.labels;
      return labels === undefined
        ? []
        : [[key ?? "not given", String(labels), ...renderCells(measures, groups)]];
    }),
  };
}

export function breakdownTables(evaluation: Evaluation): Table[] {
  const byLanguage = {
    header: "Language",
    keys: [...new Set(evaluation.changes.map(({ language }) => language))].sort(),
    findGroup: (score: Score, key: string | null) =>
      score.byLanguage.find(({ language }) => language === key),
  };
  const tables = [
    breakdown(
      evaluation,
      {
        header: "Category",
        keys: Category.options,
        findGroup: (score, key) => score.byCategory.find(({ category }) => category === key),
      },
      { Findings: ({ findings }) => String(findings), ...ACCURACY },
    ),
    breakdown(
      evaluation,
      {
        header: "Context needed",
        keys: ContextNeeded.options,
        findGroup: (score, key) => score.byContext.find(({ context }) => context === key),
      },
      { Recall: ({ recall }) => percent(recall) },
    ),
    breakdown(evaluation, byLanguage, ACCURACY),
    breakdown(evaluation, byLanguage, EXPENSE),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

export function changeTable({ configurations, changes }: Evaluation): Table {
  const measures: Measures<Trial> = {
    Found: (trial) => (trial.status === "scored" ? String(hitsIn(trial)) : UNSCORED[trial.status]),
    Other: (trial) =>
      trial.status === "scored" ? String(trial.findings.length - hitsIn(trial)) : NOTHING,
    Tokens: ({ status, usage }) => (status === "not_run" ? NOTHING : formatTotalTokens(usage)),
  };
  const names = configurations.map(({ name }) => name);
  return {
    columns: [{ header: "Change" }, LABELS, ...measureColumns(Object.keys(measures), names)],
    rows: changes.map(({ name, expected, trials }) => [
      name,
      String(expected.length),
      ...renderCells(measures, trials),
    ]),
  };
}
