import { DiscardedCandidate, Failure, type FileDiff, Finding, Unit } from "@revtrace/core";
import { z } from "zod";
import { Candidate } from "./findings/candidate.ts";
import type { UnitFiles } from "./findings/ground-claim.ts";
import { LensReply } from "./model/replies.ts";
import { sliceFile } from "./units/split.ts";

/** The state of one unit's review. */
export const UnitState = z.object({
  unit: Unit,
  /** Taken on trust from the review's state: checking would copy a large file for each part. */
  files: z.custom<UnitFiles>(),
  briefing: z.string(),
  /** 0, or the number of the retry. */
  round: z.int().default(0),
  /** Set while the verifier wants the lenses to look again. */
  feedback: z.string().nullable().default(null),
  replies: z.array(LensReply.extend({ lens: z.string(), round: z.int() })).default([]),
  candidates: z.array(Candidate).default([]),
  findings: z.array(Finding).default([]),
  discarded: z.array(DiscardedCandidate).default([]),
  failures: z.array(Failure).default([]),
  warnings: z.array(z.string()).default([]),
});
export type UnitState = z.infer<typeof UnitState>;

export function filesOfUnit(unit: Unit, filesByPath: ReadonlyMap<string, FileDiff>): UnitFiles {
  const pairs = unit.parts.flatMap((part) => {
    const file = filesByPath.get(part.path);
    return file ? [{ file, part }] : [];
  });
  return {
    whole: pairs.map(({ file }) => file),
    shown: pairs.map(({ file, part }) => sliceFile(file, part)),
  };
}
