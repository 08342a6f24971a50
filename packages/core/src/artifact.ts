import { z } from "zod";
import { TokenUsage } from "./model.ts";

export const CalledModel = z.object({
  provider: z.string(),
  id: z.string(),
  /** It stood in for a model that gave no answer. */
  fallback: z.boolean(),
});

/** One request to a model, with its retries. */
export const ModelCall = z.object({
  /** Identifies the request, so that a resumed run can take its reply from here. */
  requestDigest: z.string(),
  model: CalledModel.optional(),
  /** Epoch milliseconds. */
  startedAt: z.number(),
  latencyMs: z.number(),
  /** The part of `latencyMs` spent waiting for a free slot or for a retry. */
  waitMs: z.number(),
  /** Null when the request failed. */
  reply: z
    .object({
      text: z.string(),
      ending: z.enum(["whole", "cut_off", "refused"]),
      /** When the reply calls tools: all of it, in LangChain's stored form. */
      toolRequest: z.unknown().optional(),
    })
    .nullable(),
  error: z.string().nullable(),
  usage: TokenUsage.nullable(),
  costUsd: z.number().nullable(),
  /** Its attempts that timed out or broke off, each at the most that the provider may charge. */
  lost: z.array(z.object({ usage: TokenUsage, costUsd: z.number().nullable() })).optional(),
});
export type ModelCall = z.infer<typeof ModelCall>;

/** One use of a tool by a model. */
export const ToolUse = z.object({
  name: z.string(),
  args: z.record(z.string(), z.unknown()),
  /** As the model got it. */
  output: z.string(),
  /** Of what was found, apart from line numbers: a cached review stands only while it is the same. */
  digest: z.string(),
  /** The files that the output came from. */
  paths: z.array(z.string()),
});
export type ToolUse = z.infer<typeof ToolUse>;

export const StageKey = z.object({
  stage: z.string(),
  /** Null for a stage that runs once for the whole change. */
  unit: z.int().nullable(),
  /** Counts from 0. A retry and the second look of a high effort each add one. */
  round: z.int(),
});
export type StageKey = z.infer<typeof StageKey>;

/** The artifact that one stage of one unit leaves. */
export const StageResult = z.object({
  schemaVersion: z.literal(1),
  runId: z.string(),
  ...StageKey.shape,
  status: z.enum(["running", "completed", "failed"]),
  error: z.string().nullable(),
  /** Epoch milliseconds. */
  startedAt: z.number(),
  latencyMs: z.number(),
  calls: z.array(ModelCall),
  toolUses: z.array(ToolUse).optional(),
  /** What the stage added to the review's state. */
  output: z.record(z.string(), z.unknown()).nullable(),
});
export type StageResult = z.infer<typeof StageResult>;

/** Where the stages of one run leave their results. A failed write costs only a warning. */
export interface RunArtifacts {
  runId: string;
  /** The run's folder, for the report. */
  path: string | null;
  write(result: StageResult): Promise<void>;
  /** What an earlier attempt at this run left. */
  read(key: StageKey): Promise<StageResult | undefined>;
  /** The model calls in all of that, for which a resumed run leaves room in its budget. */
  readModelCalls?(): Promise<ModelCall[]>;
}
