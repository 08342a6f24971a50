// A stage that waits for the calling agent leaves an `unanswered` failure in the state. The stages
// after it are skipped, and those beside it go on, so all independent questions are asked at once.
import { type Failure, Unanswered } from "@revtrace/core/internal";
import type { Ask } from "../runtime/ask.ts";

export function isWaiting({ failures }: { failures: readonly Failure[] }): boolean {
  return failures.some(({ cause }) => cause === "unanswered");
}

/** Whether a stage must be skipped, given the stages whose answers don't bear on its question. */
export function mustWait(
  { failures }: { failures: readonly Failure[] },
  asksBeside?: (stage: string) => boolean,
): boolean {
  return isWaiting({ failures: failures.filter(({ stage }) => !asksBeside?.(stage)) });
}

/**
 * Notes an unanswered question, since a stage may carry on without an answer. After one, only its
 * fellow batches are asked: any other question could change with the answer.
 */
export function watchQuestions(ask: Ask): { ask: Ask; hasUnanswered(): boolean } {
  let unanswered: string | undefined;
  return {
    hasUnanswered: () => unanswered !== undefined,
    async ask(question) {
      const { instructions } = question;
      if ((unanswered ?? instructions) !== instructions) throw new Unanswered();
      try {
        return await ask(question);
      } catch (error) {
        if (error instanceof Unanswered) unanswered ??= instructions;
        throw error;
      }
    },
  };
}
