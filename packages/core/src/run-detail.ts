import { z } from "zod";
import { StageResult } from "./artifact.ts";
import { FileDiff } from "./diff/model.ts";
import { DiscardedCandidate } from "./finding.ts";
import { Report } from "./report.ts";

/** A report with everything behind it, for the run page and the timeline. */
export const RunDetail = z.object({
  report: Report,
  /** The change, with its secrets masked. */
  diff: z.array(FileDiff),
  discarded: z.array(DiscardedCandidate),
  results: z.array(StageResult),
});
export type RunDetail = z.infer<typeof RunDetail>;

export function runDetailOf(report: Report, results: StageResult[]): RunDetail {
  const findOutput = (stage: string): StageResult["output"] | undefined =>
    results.find((result) => result.stage === stage)?.output;
  return {
    report,
    diff: RunDetail.shape.diff.parse(findOutput("parse_diff")?.files ?? []),
    discarded: RunDetail.shape.discarded.parse(findOutput("synthesise")?.discarded ?? []),
    results,
  };
}
