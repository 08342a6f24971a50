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

/** The run waits for the calling agent, so it has no result. Hand each reply to `engine.answer`. */
export class AnswersNeeded extends Error {
  override readonly name = "AnswersNeeded";
  readonly runId: string;
  /** None depends on another's reply. */
  readonly requests: OpenRequest[];
  /** How the run was asked to be shown. */
  readonly presentation: Presentation;
  /** How many of the run's requests have their reply. */
  readonly answered: number;

  constructor(
    runId: string,
    requests: OpenRequest[],
    presentation: Presentation = {},
    answered = 0,
  ) {
    super(`Run ${runId} waits for the answers to ${formatCount(requests.length, "request")}.`);
    this.runId = runId;
    this.requests = requests;
    this.presentation = presentation;
    this.answered = answered;
  }
}
