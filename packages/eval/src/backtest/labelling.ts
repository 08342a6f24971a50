import { InputError, wordError } from "@revtrace/core";
import { matchPaths } from "@revtrace/core/internal";
import { z } from "zod";
import { mapInTurn } from "../agent.ts";
import { Label } from "../cases/labels.ts";
import { distanceBetween } from "../scoring/place.ts";
import { askJudgeModel } from "./ask.ts";
import type { Candidate } from "./mine/candidate.ts";
import { readLabelReply, toLabelQuestion } from "./mine/label.ts";
import { readPair, type ShownChange, type ShownPair } from "./mine/pair.ts";
import { type Attempt, toUnreadable } from "./parts.ts";
import type { LeftOutCandidate } from "./result.ts";
import { type KnownBug, toFixCommit } from "./round.ts";
import type { Session } from "./session.ts";

const Labelled = z.union([z.object({ label: Label }), z.object({ rejected: z.string() })]);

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
  const { setup, repository, configurations, judge, parts } = session;
  const { base, head, fix } = candidate;
  const result = await parts.do({
    key: [judge.choice, base, head, fix],
    payer: "labeller",
    schema: Labelled,
    async attempt(limits, artifacts): Promise<Attempt<z.infer<typeof Labelled>>> {
      let pair: ShownPair;
      try {
        const config = configurations[0].configFile ?? undefined;
        pair = hideIgnored(await readPair(setup, repository, candidate, config), session.ignore);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return toUnreadable(wordError(error, setup.settingNames));
      }
      const question = { name: "labeller", ...toLabelQuestion(pair) } as const;
      const answer = await askJudgeModel(session, question, limits, artifacts);
      if (!("value" in answer)) return answer;
      const read = readLabelReply(answer.value, pair, candidate, "");
      return { ...answer, value: "bug" in read ? { label: read.bug.expected[0] } : read };
    },
  });
  if (result.status !== "done") return leaveOut(candidate, result.status, result.reasons.join(" "));
  const { value } = result;
  return "label" in value
    ? { label: value.label, fix: toFixCommit(candidate) }
    : leaveOut(candidate, "rejected", value.rejected);
}

/** What today's config keeps from a model is kept from it in every past change too. */
function hideIgnored({ change, fix }: ShownPair, ignore: readonly string[]): ShownPair {
  const isIgnored = matchPaths(ignore);
  const hide = (side: ShownChange): ShownChange => ({
    ...side,
    excerpts: side.excerpts.filter(({ path }) => !isIgnored(path)),
    otherPaths: side.otherPaths.filter((path) => !isIgnored(path)),
  });
  return { change: hide(change), fix: hide(fix) };
}
