import { DiscardedCandidate, Finding } from "@revtrace/core";
import { Failure, type PlacedDismissal, Unit } from "@revtrace/core/internal";
import { Decision } from "@revtrace/etrace-cache";
import { z } from "zod";
import { PastLookup } from "../context/past-lookup.ts";
import type { RuleText } from "../context/team-rules.ts";
import { Candidate } from "../findings/candidate.ts";
import type { UnitFiles } from "../findings/ground-claim.ts";
import { Claim } from "../findings/replies.ts";

const Reply = z.object({
  lens: z.string(),
  round: z.int(),
  summary: z.string(),
  findings: z.array(Claim.extend({ rule: z.string().nullish() })),
  lookups: z.array(PastLookup).default([]),
});

/** The state of one unit's review. */
export const UnitState = z.object({
  unit: Unit,
  /** Not validated again, since that would copy a large file for each of its parts. */
  files: z.custom<UnitFiles>(),
  briefing: z.string(),
  /** Without the related code, for a call that only confirms a past review. */
  shortBriefing: z.string(),
  rules: z.string(),
  rulesByPath: z.custom<ReadonlyMap<string, RuleText[]>>(),
  /** What the cache found for this unit. Its tier falls back to `pattern` when its shortcut fails. */
  hint: Decision.nullable(),
  /** An earlier review's findings in this unit, for the verifier to look at again. */
  earlier: z.array(Candidate),
  dismissals: z.custom<readonly PlacedDismissal[]>(),
  /** Digests of the dismissals' reasons that the verifier has been shown. */
  precedents: z.array(z.string()).default([]),
  round: z.int().default(0),
  /** The general lens is to read the unit again. */
  looksAgain: z.boolean().default(false),
  /** What the verifier asked it to look at, on a retry. */
  feedback: z.string().default(""),
  retries: z.int().default(0),
  replies: z.array(Reply).default([]),
  /** The claims that wait for a verdict. */
  candidates: z.array(Candidate).default([]),
  findings: z.array(Finding).default([]),
  discarded: z.array(DiscardedCandidate).default([]),
  failures: z.array(Failure).default([]),
  warnings: z.array(z.string()).default([]),
});
export type UnitState = z.infer<typeof UnitState>;
