import { Category, Finding, Usage } from "@revtrace/core";
import { ResolvedSettings } from "@revtrace/engine/internal";
import { ModelChoice } from "@revtrace/models";
import { z } from "zod";
import { ContextNeeded, Labels } from "./cases/labels.ts";

export const Grade = z.object({
  /** Only a hit counts toward precision. A duplicate fits a label that another finding took. */
  outcome: z.enum(["hit", "rejected", "duplicate", "unlabelled"]),
  /** Its index in `expected` for a hit, and in `rejected` for a rejected one. */
  label: z.int().nullable(),
  /** Further labels in `expected` that a hit answers, at its other places. */
  otherLabels: z.array(z.int()).optional(),
  /** A hit that fits a rejected comment too. */
  contested: z.boolean(),
});
export type Grade = z.infer<typeof Grade>;

export const Verdict = z.object({ reason: z.string(), same: z.boolean() });
export type Verdict = z.infer<typeof Verdict>;

const TrialFinding = Finding.omit({ excerpt: true }).extend({
  /** Null unless the trial was scored. */
  grade: Grade.nullable(),
  /** What the judge said of each label at its place. */
  judged: z.array(Verdict.extend({ list: Labels.keyof(), label: z.int() })),
});

/** One configuration's review of one change. */
export const Trial = z.object({
  status: z.enum(["scored", "review_failed", "judge_failed", "not_run"]),
  /** Why it has no score. */
  reasons: z.array(z.string()),
  warnings: z.array(z.string()),
  findings: z.array(TrialFinding),
  usage: Usage,
  latencyMs: z.number(),
});
export type Trial = z.infer<typeof Trial>;

export const ChangeResult = Labels.extend({
  name: z.string(),
  language: z.string().nullable(),
  /** One for each configuration. */
  trials: z.array(Trial),
});
export type ChangeResult = z.infer<typeof ChangeResult>;

/** From 0 to 1; null where there is nothing to divide by. */
const Share = z.number().nullable();
const Interval = z.tuple([z.number(), z.number()]).nullable();

export const Accuracy = z.object({
  labels: z.int(),
  findings: z.int(),
  hits: z.int(),
  precision: Share,
  recall: Share,
  f1: Share,
});
export type Accuracy = z.infer<typeof Accuracy>;

export const Totals = Accuracy.extend({ changes: z.int(), usage: Usage, latencyMs: z.number() });
export type Totals = z.infer<typeof Totals>;

export const Score = Totals.extend({
  /** 95% Wilson intervals. */
  precisionInterval: Interval,
  recallInterval: Interval,
  rejected: z.int(),
  duplicate: z.int(),
  unlabelled: z.int(),
  contested: z.int(),
  cleanChanges: z.int(),
  cleanChangesFlagged: z.int(),
  medianLatencyMs: z.number(),
  byCategory: z.array(Accuracy.extend({ category: Category })),
  byContext: z.array(
    Accuracy.pick({ labels: true, hits: true, recall: true }).extend({ context: ContextNeeded }),
  ),
  byLanguage: z.array(Totals.extend({ language: z.string().nullable() })),
});
export type Score = z.infer<typeof Score>;

export const Configuration = ResolvedSettings.omit({ checks: true }).extend({
  name: z.string(),
  configFile: z.string().nullable(),
});
export type Configuration = z.infer<typeof Configuration>;

/** An evaluation's JSON form. */
export const Evaluation = z.object({
  schemaVersion: z.literal(1),
  /** `complete` when every configuration has a score for every change. */
  status: z.enum(["complete", "incomplete"]),
  /** Null for the built-in suite. */
  labelsFile: z.string().nullable(),
  matchedBy: z.enum(["place", "place_and_meaning"]),
  lineTolerance: z.int(),
  judge: z.object({ model: ModelChoice, usage: Usage }).nullable(),
  warnings: z.array(z.string()),
  configurations: z.array(
    Configuration.extend({
      /** Over the changes that are `counted`; null when there is none. */
      score: Score.nullable(),
      /** On all changes, counted or not. */
      spent: Usage,
    }),
  ),
  /** Of the counted labels, who found them. Null unless two configurations have a score. */
  overlap: z.object({ both: z.int(), onlyA: z.int(), onlyB: z.int(), neither: z.int() }).nullable(),
  changes: z.array(ChangeResult.extend({ counted: z.boolean() })),
});
export type Evaluation = z.infer<typeof Evaluation>;
