// A round is all the work on one suspected change. Rounds are alike and in random order, so a
// backtest that stops early is a fair one of fewer changes.
import { z } from "zod";
import { Label } from "../cases/labels.ts";
import { Candidate, PastChange } from "./mine/candidate.ts";

export const FixCommit = z.object({
  base: z.string(),
  commit: z.string(),
  pr: z.int().nullable(),
  subject: z.string(),
  date: z.string(),
});
export type FixCommit = z.infer<typeof FixCommit>;

export const KnownBug = z.object({ label: Label, fix: FixCommit.nullable() });
export type KnownBug = z.infer<typeof KnownBug>;

/** The words are a labels file's, for the reviewer. */
export const ChangeToReplay = PastChange.extend({
  title: z.string().nullish(),
  description: z.string().nullish(),
});
export type ChangeToReplay = z.infer<typeof ChangeToReplay>;

export const Round = z.object({
  change: ChangeToReplay,
  /** For the labeller to confirm or reject. */
  candidates: z.array(Candidate),
  /** From a labels file. */
  bugs: z.array(KnownBug),
  /** An untouched change like it, which is reviewed if it has a bug. */
  match: PastChange.optional(),
});
export type Round = z.infer<typeof Round>;

export function toFixCommit({ fix, fixBase, fixPr, fixSubject, fixDate }: Candidate): FixCommit {
  return { base: fixBase, commit: fix, pr: fixPr, subject: fixSubject, date: fixDate };
}

export function countDays(from: string, to: string): number {
  return Math.max(0, Date.parse(to) - Date.parse(from)) / 86_400_000;
}

export function listSuspects(candidates: readonly Candidate[]): Round[] {
  const byChange = Map.groupBy(candidates, ({ base, head }) => `${base} ${head}`);
  return Array.from(byChange.values(), (own) => ({
    change: PastChange.parse(own[0]),
    candidates: own,
    bugs: [],
  }));
}
