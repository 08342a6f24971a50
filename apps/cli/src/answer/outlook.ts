import type { AnswersNeeded } from "@revtrace/engine";

const JUDGING_STAGES = ["verify", "confirm", "judge", "answer_replies"];

/** How far a run has come. What is left hangs on the replies, so it can't be counted. */
export function describeOutlook({ requests, answered }: AnswersNeeded): string {
  const stages = requests.map(({ stage }) => stage);
  const soFar = `${answered} answered, ${requests.length} open.`;
  if (stages.includes("edit")) return `${soFar} One more round follows, which checks the edits.`;
  if (stages.every((stage) => stage === "synthesise" || JUDGING_STAGES.includes(stage)))
    return `${soFar} This is usually the last round.`;
  return `${soFar} If any reply of this run reports a defect, a verifier follows, and after several a further look at the same code.`;
}

/** Who should answer, where that matters. */
export function describeHelpers({ requests }: AnswersNeeded): string[] {
  const judging = requests.filter(({ stage }) => JUDGING_STAGES.includes(stage));
  return [
    ...(requests.length > 1
      ? ["They are independent, so subagents can take one each at once."]
      : []),
    ...(judging.length > 0
      ? [`Give ${judging.map(({ id }) => id).join(", ")} to a subagent with a fresh context.`]
      : []),
  ];
}
