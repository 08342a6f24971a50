import { Category, Severity } from "@revtrace/core";
import { z } from "zod";
import { splitWords } from "../shared/words.ts";

// Models write keys in the order given here, so reasons come before the conclusions they lead to.

const AnyCase = z.string().trim().toLowerCase();

const Quote = z.object({ path: z.string(), line: z.int(), evidence: z.string() });

export const Claim = z.object({
  ...Quote.shape,
  title: z.string(),
  explanation: z.string(),
  category: AnyCase.pipe(Category),
  severity: AnyCase.pipe(Severity),
  pattern: z.string().overwrite(snakeCase),
  suggestion: z.string().nullable().default(null),
  /** Other lines of the diff with the same mistake. Some models write null for none. */
  alsoAt: z.preprocess((quotes) => quotes ?? [], z.array(Quote)).default([]),
});
export type Claim = z.infer<typeof Claim>;

export const LensReply = z.object({ summary: z.string(), findings: z.array(Claim) });
export type LensReply = z.infer<typeof LensReply>;

/** Where the team has rules, a claim may quote the one that it rests on. */
const RuledClaim = Claim.extend({ rule: z.string().nullable().default(null) });
export const RuledLensReply = LensReply.extend({ findings: z.array(RuledClaim) });

export const AdaptReply = LensReply.pick({ findings: true });

export const Verdict = z.object({
  index: z.int(),
  reason: z.string(),
  accepted: z.boolean(),
  /** The number of another candidate with the same root cause. Null for none; 0 if it isn't said. */
  sameAs: z.int().nullable().default(0),
  /** False when the defect would survive reverting the change. */
  introduced: z.boolean().nullable().default(null),
  severity: AnyCase.pipe(Severity).nullable().default(null),
  /** Places a candidate whose own quote is not in the diff. */
  evidence: z.string().nullable().default(null),
  /** The keys whose value was a synonym. The reader notes them; a model isn't asked. */
  guessed: z.array(z.string()).optional(),
});
export type Verdict = z.infer<typeof Verdict>;

export const VerifierReply = z.object({
  verdicts: z.array(Verdict),
  needsRetry: z.boolean().default(false),
  feedback: z.string().nullable().default(null),
});
export type VerifierReply = z.infer<typeof VerifierReply>;

export const DisputeVerdict = Verdict.pick({ index: true, reason: true, accepted: true });
export type DisputeVerdict = z.infer<typeof DisputeVerdict>;

export const DisputeReply = z.object({ verdicts: z.array(DisputeVerdict) });

export const SummaryReply = z.object({ summary: z.string() });

/** The answer to the item at this position. Undefined when the reply has none, or several. */
export function findAnswer<T extends { index: number }>(answers: T[], at: number): T | undefined {
  const [only, ...others] = answers.filter(({ index }) => index === at + 1);
  return others.length === 0 ? only : undefined;
}

/** The JSON Schema for providers: every key required, and no keyword that some of them refuse. */
export function toWireSchema(reply: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(reply, {
    override: ({ jsonSchema }) => {
      delete jsonSchema.properties?.guessed;
      delete jsonSchema.default;
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
    },
  });
  return schema;
}

const LONGEST_TAG_WORDS = 6;

function snakeCase(tag: string): string {
  return splitWords(tag).slice(0, LONGEST_TAG_WORDS).join("_") || "other";
}
