import { CustomCheck, TeamRules } from "@revtrace/core";
import { ModelChoice, Price, Provider } from "@revtrace/models";
import { ReviewSettings } from "@revtrace/stages";
import { MODEL_STAGES } from "@revtrace/stages/internal";
import { z } from "zod";
import { LONGEST_TIMEOUT_SECONDS } from "./limits.ts";
import { parseReference, REFERENCE_ADVICE } from "./reference.ts";

const Seconds = z.number().positive().max(LONGEST_TIMEOUT_SECONDS);
const ModelId = z.string().trim().min(1);
const ABOUT_A_MODEL = {
  contextWindow: z.int().positive().describe("The model's window, if it isn't known").optional(),
  baseModel: ModelId.describe("The model behind a deployment's name or an alias").optional(),
  price: Price.describe("US dollars for a million tokens, in place of the price list's").optional(),
};
const { effort, etrace, failOn, maxRetries, concurrency } = ReviewSettings.shape;

/** Whoever runs Revtrace must be there to answer, so only they can choose the calling agent. */
export const AGENT_REFUSAL =
  "Only a coding agent that runs revtrace itself can be the model, with `revtrace --provider agent`";
const PROVIDER_ERROR = {
  error: ({ input }: { input?: unknown }) => (input === "agent" ? AGENT_REFUSAL : undefined),
};

const StageModel = z.union(
  [
    ModelId,
    z.strictObject({
      provider: ModelChoice.shape.provider
        .exclude(["agent"], PROVIDER_ERROR)
        .optional()
        .describe("By default, the main one"),
      model: ModelId,
      ...ABOUT_A_MODEL,
    }),
  ],
  { error: "Give a model's id, or a mapping with model and provider" },
);

const Reference = z.string().refine((text) => parseReference(text), REFERENCE_ADVICE);

/** A repository's config is written by other people, so no key names a server or starts a program. */
export const Config = z
  .strictObject({
    extends: z
      .union([Reference, z.array(Reference)], { error: REFERENCE_ADVICE })
      .optional()
      .describe("Shared configs to start from: OWNER/REPO@COMMIT, or OWNER/REPO:FILE.yaml@COMMIT"),
    ...TeamRules.shape,
    failOn: failOn.describe("The least severe finding that exits 1"),
    effort: effort.describe(
      "low is one look, medium adds more where they are likely to pay, and high is at least three",
    ),
    etrace: etrace.describe("What a similar past review may be used for"),
    provider: Provider.exclude(["agent"], PROVIDER_ERROR)
      .optional()
      .describe("By default, the one with a key"),
    model: ModelId.optional().describe("By default, the provider's best fit"),
    ...ABOUT_A_MODEL,
    stageModels: z
      .record(z.string(), StageModel)
      .default({})
      .describe(`Other models for ${MODEL_STAGES.join(", ")}, or an extra lens by its name`),
    fallbackModels: z
      .array(StageModel)
      .default([])
      .describe("Models to ask, in order, when one is down, out of quota or refuses"),
    maxCost: z.number().positive().optional().describe("US dollars for one review; 2 by default"),
    maxTokens: z.int().positive().optional().describe("Input and output tokens for one review"),
    maxRetries: maxRetries.describe("How often the verifier may send the lenses back"),
    concurrency: concurrency.describe("Model calls at once; by default 8, and 1 to a local server"),
    timeout: Seconds.optional().describe("Seconds for one model call; 300 by default"),
    checks: z
      .array(CustomCheck)
      .default([])
      .describe("Commands to run beside the repository's linters and tests"),
    checkTimeout: Seconds.optional().describe("Seconds for one check"),
  })
  .meta({ title: "revtrace.yaml", description: "A team's rules and defaults for Revtrace" });
export type Config = z.infer<typeof Config>;

/** What revtrace.schema.json holds. */
export function configJsonSchema(): z.core.JSONSchema.JSONSchema {
  return z.toJSONSchema(Config, { io: "input", target: "draft-7" });
}
