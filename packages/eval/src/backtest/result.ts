// A backtest's JSON form. Every list that is "for each configuration" is in their order.
import { FileDiff, Finding, Severity, Usage } from "@revtrace/core";
import { ModelChoice } from "@revtrace/models";
import { z } from "zod";
import { Label } from "../cases/labels.ts";
import { Configuration } from "../result.ts";
import { PastChange } from "./mine/candidate.ts";
import { FixCommit } from "./round.ts";

/** A commit, or a whole pull request, as it reached the branch. */
export const ReplayedChange = PastChange.extend({
  files: z.int(),
  additions: z.int(),
  deletions: z.int(),
});
export type ReplayedChange = z.infer<typeof ReplayedChange>;

export const RealFix = FixCommit.omit({ base: true }).extend({
  /** Its hunks with secrets masked, those of the label's file first. */
  files: z.array(FileDiff),
  /** The fix has more lines than `files` shows. */
  isCut: z.boolean(),
});
export type RealFix = z.infer<typeof RealFix>;

/** One configuration's review of one change. */
export const Replay = z.object({
  status: z.enum(["reviewed", "failed", "not_run"]),
  /** Why it was not reviewed. */
  reasons: z.array(z.string()),
  findings: z.array(Finding),
  /** The gate fails under `failOn` of this severity and each milder one. Null if it never does. */
  blockedAt: Severity.nullable(),
  usage: Usage,
});
export type Replay = z.infer<typeof Replay>;

/** What one configuration made of one bug. */
export const Outcome = z.object({
  /** A review or a judge that failed or didn't run is neither a catch nor a miss. */
  status: z.enum(["caught", "missed", "failed", "not_run"]),
  /** For a catch, the judge's reason. For `failed` and `not_run`, the cause. */
  reasons: z.array(z.string()),
  /** The finding that is the bug; of several, the one that weighs most at the gate. */
  finding: Finding.nullable(),
  /** As `blockedAt`, by the findings that are the bug alone. */
  stoppedAt: Severity.nullable(),
  /** The review of its change, which the change's other bugs share. */
  replay: Replay,
});
export type Outcome = z.infer<typeof Outcome>;

export const ShippedBug = z.object({
  change: ReplayedChange,
  label: Label,
  /** The lines of the change at and around the label, masked. Empty if it is outside the diff. */
  excerpt: Finding.shape.excerpt,
  /** Null for a label that a team wrote without naming a fix. */
  fix: RealFix.nullable(),
  /** From the change to its fix, with a fraction. */
  daysLived: z.number().nullable(),
  /** Every configuration caught or missed it, so it is in the scores. */
  counted: z.boolean(),
  outcomes: z.array(Outcome),
});
export type ShippedBug = z.infer<typeof ShippedBug>;

/** A change that no fix has touched. It may still have a bug that nobody has met. */
export const UntouchedChange = z.object({
  change: ReplayedChange,
  /** Every configuration reviewed it, so it is in the scores. */
  counted: z.boolean(),
  replays: z.array(Replay),
});
export type UntouchedChange = z.infer<typeof UntouchedChange>;

/** A pair of a change and a fix that did not become a bug. */
export const LeftOutCandidate = z.object({
  base: z.string(),
  head: z.string(),
  fix: z.string(),
  fixSubject: z.string(),
  /** `rejected` is the labeller's answer, or a second fix of one bug. */
  status: z.enum(["rejected", "failed", "not_run"]),
  reason: z.string(),
});
export type LeftOutCandidate = z.infer<typeof LeftOutCandidate>;

const Interval = z.tuple([z.number(), z.number()]).nullable();

/** `share` is from 0 to 1, with its 95% Wilson interval. Both are null when `of` is 0. */
export const Rate = z.object({
  count: z.int(),
  of: z.int(),
  share: z.number().nullable(),
  interval: Interval,
});
export type Rate = z.infer<typeof Rate>;

/** In US dollars, with a 95% interval. Null for an unknown price, or nothing to divide by. */
const Cost = z.object({ usd: z.number().nullable(), interval: Interval });

export const Gate = z.object({
  failOn: Severity,
  /** Bugs whose own finding fails the gate. */
  bugsStopped: Rate,
  /** Bugs whose change fails the gate, for any finding. */
  bugsBlocked: Rate,
  untouchedBlocked: Rate,
});
export type Gate = z.infer<typeof Gate>;

/** Over the bugs and the untouched changes that are `counted`. */
export const BacktestScore = z.object({
  caught: Rate,
  /** Untouched changes with any finding. */
  untouchedFlagged: Rate,
  findingsPerUntouchedChange: z.number().nullable(),
  /** The gravest `failOn` first. */
  gates: z.array(Gate),
  medianDaysLived: z.object({ caught: z.number().nullable(), missed: z.number().nullable() }),
  /** How many changes were reviewed, with bugs and without. */
  changes: z.int(),
  /** Their reviews alone: a team that adopts the reviewer pays for no labeller or judge. */
  usage: Usage,
  costPerChange: Cost,
  /** All of `usage`, over the catches. Changes with a bug are rarer in real life than here. */
  costPerBugCaught: Cost,
});
export type BacktestScore = z.infer<typeof BacktestScore>;

const Helper = z.object({ model: ModelChoice, usage: Usage });

export const Backtest = z.object({
  schemaVersion: z.literal(1),
  /** `complete` when every candidate was labelled, and every bug and change is `counted`. */
  status: z.enum(["complete", "incomplete"]),
  /** What ended it early. The same command goes on from there. */
  stoppedBy: z.enum(["budget", "interrupt", "failures"]).nullable(),
  /** Why it is incomplete, and the cure. */
  reasons: z.array(z.string()),
  warnings: z.array(z.string()),
  history: z.object({
    /** As `owner/name`. */
    repository: z.string(),
    head: z.string(),
    /** The options of those names. */
    since: z.string().nullable(),
    last: z.int().nullable(),
    /** The dates of the oldest and the newest change that is counted. */
    from: z.string().nullable(),
    to: z.string().nullable(),
  }),
  /** Null unless the labels came from a file, in which case there is no labeller. */
  labelsFile: z.string().nullable(),
  labeller: Helper.nullable(),
  judge: Helper,
  /** For the whole backtest. Null where there is no such limit. */
  budget: z.object({ maxCostUsd: z.number().nullable(), maxTokens: z.int().nullable() }),
  /** On labelling, reviews and judging, earlier attempts included. */
  spent: Usage,
  /** None if the bugs were only labelled. */
  configurations: z.array(Configuration.extend({ score: BacktestScore, spent: Usage })),
  /** Null without a second configuration. */
  comparison: z
    .object({
      both: z.int(),
      onlyA: z.int(),
      onlyB: z.int(),
      neither: z.int(),
      /** How often chance alone splits `onlyA` and `onlyB` this unevenly (an exact sign test). */
      pValue: z.number(),
    })
    .nullable(),
  /** Newest change first, as are the untouched changes. */
  bugs: z.array(ShippedBug),
  untouched: z.array(UntouchedChange),
  leftOut: z.array(LeftOutCandidate),
});
export type Backtest = z.infer<typeof Backtest>;
