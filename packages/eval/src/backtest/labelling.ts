import { InputError, wordError } from "@revtrace/core";
import { mapInTurn } from "../agent.ts";
import type { Label } from "../cases/labels.ts";
import { distanceBetween } from "../scoring/place.ts";
import { askJudgeModel } from "./ask.ts";
import type { Candidate } from "./mine/candidate.ts";
import { Labelled, readLabelReply, toLabelQuestion } from "./mine/label.ts";
import { readPair, type ShownPair } from "./mine/pair.ts";
import { type Attempt, toUnreadable } from "./parts.ts";
import type { LeftOutCandidate } from "./result.ts";
import { type KnownBug, toFixCommit } from "./round.ts";
import type { Session } from "./session.ts";

/** Of one change. A fault that took several fixes is one bug, and its first fix ended its life. */
export async function labelCandidates(
  session: Session,
  candidates: readonly Candidate[],
): Promise<(KnownBug | LeftOutCandidate)[]> {
  const labels: Label[] = [];
  const inOrder = candidates.toSorted((a, b) => a.fixDate.localeCompare(b.fixDate));
  return mapInTurn(inOrder, async (candidate) => {
    const made = await labelCandidate(session, candidate);
    if (!("label" in made)) return made;
    if (labels.some((label) => distanceBetween(label, made.label) === 0))
      return leaveOut(candidate, "rejected", "An earlier fix has a bug on the same lines already.");
    labels.push(made.label);
    return made;
  });
}

function leaveOut(
  { base, head, fix, fixSubject }: Candidate,
  status: LeftOutCandidate["status"],
  reason: string,
): LeftOutCandidate {
  return { base, head, fix, fixSubject, status, reason };
}

async function labelCandidate(
  session: Session,
  candidate: Candidate,
): Promise<KnownBug | LeftOutCandidate> {
  const { setup, judge, parts } = session;
  const { base, head, fix } = candidate;
  const result = await parts.do({
    key: ["labeller", [judge.choice, base, head, fix]],
    payer: "labeller",
    schema: Labelled,
    async attempt(limits, artifacts): Promise<Attempt<Labelled>> {
      let pair: ShownPair;
      try {
        pair = await readPair(session, candidate);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return toUnreadable(wordError(error, setup.settingNames));
      }
      const question = { name: "labeller", ...toLabelQuestion(pair) } as const;
      const answer = await askJudgeModel(session, question, limits, artifacts);
      if (!("value" in answer)) return answer;
      return { ...answer, value: readLabelReply(answer.value, pair) };
    },
  });
  if (result.status !== "done") return leaveOut(candidate, result.status, result.reasons.join(" "));
  const { value } = result;
  return "label" in value
    ? { label: value.label, fix: toFixCommit(candidate) }
    : leaveOut(candidate, "rejected", value.rejected);
}
