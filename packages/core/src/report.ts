import { z } from "zod";
import { CalledModel } from "./artifact.ts";
import { DismissedFinding } from "./dismissal.ts";
import { DisputeAnswer } from "./dispute.ts";
import { Finding } from "./finding.ts";
import { FollowUp } from "./follow-up.ts";

export const Status = z.enum([
  "success",
  "partial",
  "reviewer_failed",
  "verifier_failed",
  "input_error",
]);
export type Status = z.infer<typeof Status>;

export const FileCoverage = z.object({
  path: z.string(),
  previousPath: z.string().nullable(),
  additions: z.int(),
  deletions: z.int(),
  coverage: z.enum(["reviewed", "reused", "analyzed", "skipped", "failed"]),
  /** Why a model did not review the file in this run. */
  reason: z.string().nullable(),
});
export type FileCoverage = z.infer<typeof FileCoverage>;

/** An amount that the provider did not report, or that has no known price, is null. */
export const Usage = z.object({
  calls: z.int(),
  /** Includes `cachedTokens`. */
  inputTokens: z.int().nullable(),
  outputTokens: z.int().nullable(),
  cachedTokens: z.int().nullable(),
  costUsd: z.number().nullable(),
});
export type Usage = z.infer<typeof Usage>;

export const StageSummary = z.object({
  name: z.string(),
  /** The time during which the stage was running for at least one unit. */
  latencyMs: z.number(),
  ...Usage.shape,
});
export type StageSummary = z.infer<typeof StageSummary>;

/** Where the reviewed change is from. */
export const Subject = z.object({
  kind: z.enum(["repository", "diff", "forge"]),
  /** Such as `acme/shop`, or the folder's name where there is no remote. */
  repository: z.string().nullable(),
  branch: z.string().nullable(),
  /** In words, such as "the working tree against main". */
  change: z.string(),
});
export type Subject = z.infer<typeof Subject>;

export const Report = z.object({
  schemaVersion: z.literal(1),
  runId: z.string(),
  /** The run's folder, or null when nothing was stored. */
  artifactPath: z.string().nullable(),
  /** The engine adds it to the runs that it stores. */
  subject: Subject.optional(),
  status: Status,
  /** A `success` with no introduced finding at the failing severity or above. */
  passed: z.boolean(),
  /** One sentence that states the outcome. Revtrace writes it, never a model. */
  headline: z.string(),
  /** Why the review did not pass. */
  reasons: z.array(z.string()),
  warnings: z.array(z.string()),
  /** What the change does. */
  summary: z.string(),
  model: z.object({ provider: z.string(), id: z.string() }).nullable(),
  /** Each model that answered in this run, with the stages that it served and the files that it read. */
  readers: z
    .array(CalledModel.extend({ stages: z.array(z.string()), files: z.array(z.string()) }))
    .optional(),
  findings: z.array(Finding),
  /** The findings that dismissals keep quiet; absent if there are none. */
  dismissed: z.array(DismissedFinding).optional(),
  /** What became of each earlier finding that the review was given; absent if it was given none. */
  earlier: z.array(FollowUp).optional(),
  /** To the replies in findings' threads; absent if there are none. */
  answers: z.array(DisputeAnswer).optional(),
  /** How many of the model's claims were dropped; the artifacts hold each one with its reason. */
  discarded: z.object({ rejected: z.int(), ungrounded: z.int() }),
  files: z.array(FileCoverage),
  stages: z.array(StageSummary),
  usage: Usage,
  /** Counts of files, by what the e-trace cache did for them. */
  etrace: z.object({
    reused: z.int(),
    skeleton: z.int(),
    pattern: z.int(),
    adapt: z.int(),
    miss: z.int(),
  }),
  /** The reused files' share of what their first review took. */
  saved: Usage.pick({ inputTokens: true, outputTokens: true, costUsd: true }),
});
export type Report = z.infer<typeof Report>;
