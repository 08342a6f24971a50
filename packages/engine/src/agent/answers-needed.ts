import { formatCount } from "@revtrace/core/internal";
import { z } from "zod";
import type { Presentation } from "../review/options.ts";

export const OpenRequest = z.object({
  /** The same question always has the same id. */
  id: z.string(),
  stage: z.string(),
  /** The absolute path of a text file with the instructions, the material and the reply's form. */
  file: z.string(),
});
export type OpenRequest = z.infer<typeof OpenRequest>;

/** What may follow these requests. Their number can't be known, since it hangs on the replies. */
export function describeOutlook(requests: readonly OpenRequest[]): string {
  const stages = new Set(requests.map(({ stage }) => stage));
  if (stages.has("edit")) return "One more round follows, which checks the edits.";
  const isJudging = [...stages].every((stage) => stage === "verify" || stage === "confirm");
  return isJudging
    ? "This is usually the last round."
    : "This is usually the last round, unless a reply reports a defect for a verifier to judge.";
}

/** The run waits for the calling agent, so it has no result. Hand each reply to `engine.answer`. */
export class AnswersNeeded extends Error {
  override readonly name = "AnswersNeeded";
  readonly runId: string;
  /** None depends on another's reply. */
  readonly requests: OpenRequest[];
  /** How the run was asked to be shown. */
  readonly presentation: Presentation;

  constructor(runId: string, requests: OpenRequest[], presentation: Presentation = {}) {
    super(`Run ${runId} waits for the answers to ${formatCount(requests.length, "request")}.`);
    this.runId = runId;
    this.requests = requests;
    this.presentation = presentation;
  }
}
