// What a backtest asks of the model that labels and judges.
import {
  type Finding,
  InputError,
  listPlaces,
  ModelError,
  type RunArtifacts,
  wordError,
} from "@revtrace/core";
import { matchPaths } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { askAlone, type LoneQuestion, renderFile } from "@revtrace/stages/internal";
import { z } from "zod";
import { mapInTurn } from "../agent.ts";
import { Label } from "../cases/labels.ts";
import { Verdict } from "../result.ts";
import { askAboutBug } from "../scoring/judge.ts";
import { distanceBetween } from "../scoring/place.ts";
import { readFix } from "./evidence.ts";
import type { Candidate } from "./mine/candidate.ts";
import { readLabelReply, toLabelQuestion } from "./mine/label.ts";
import { readPair, type ShownChange, type ShownPair } from "./mine/pair.ts";
import { type Attempt, type Limits, toUnreadable } from "./parts.ts";
import type { LeftOutCandidate, Outcome, Replay } from "./result.ts";
import { type KnownBug, toFixCommit } from "./round.ts";
import { findGravestBlocking } from "./score.ts";
import type { Session } from "./session.ts";

const MOST_PLACES_SHOWN = 5;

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
      const answer = await ask(session, question, limits, artifacts);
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

/** Each finding is judged wherever it is, since a bug often shows far from the lines that fix it. */
export async function judgeBug(session: Session, bug: KnownBug, replay: Replay): Promise<Outcome> {
  const none = { finding: null, stoppedAt: null, replay };
  if (replay.status !== "reviewed")
    return { ...none, status: replay.status, reasons: replay.reasons };

  const judged = await mapInTurn(replay.findings, async (finding) => {
    const places = listNearestPlaces(finding, bug).map(
      ({ path, evidence, title, explanation }) => ({
        path,
        evidence,
        title,
        explanation,
      }),
    );
    const result = await session.parts.do({
      key: [session.judge.choice, bug.fix?.commit, askAboutBug(places, bug.label, "").message],
      payer: "judge",
      schema: Verdict,
      async attempt(limits, artifacts) {
        const { files = [] } = bug.fix ? await readFix(session, bug.fix, bug.label) : {};
        const question = askAboutBug(places, bug.label, files.map(renderFile).join("\n\n"));
        return ask(session, question, limits, artifacts);
      },
    });
    return { finding, result };
  });

  // One catch would settle that it was caught, but not which gate it would have failed.
  const [undone] = judged.flatMap(({ result }) => (result.status === "done" ? [] : result));
  if (undone) return { ...none, status: undone.status, reasons: undone.reasons };
  const same = judged.flatMap(({ finding, result }) =>
    result.status === "done" && result.value.same ? { finding, reason: result.value.reason } : [],
  );
  const stoppedAt = findGravestBlocking(same.map(({ finding }) => finding));
  const best = same.find(({ finding }) => findGravestBlocking([finding]) === stoppedAt);
  if (!best) return { ...none, status: "missed", reasons: [] };
  return { status: "caught", reasons: [best.reason], finding: best.finding, stoppedAt, replay };
}

function listNearestPlaces(finding: Finding, { label }: KnownBug): Finding[] {
  const isElsewhere = ({ path }: Finding): number => Number(path !== label.path);
  return listPlaces(finding)
    .toSorted((a, b) => isElsewhere(a) - isElsewhere(b))
    .slice(0, MOST_PLACES_SHOWN);
}

async function ask<T extends z.ZodObject>(
  { judge, agent, signal }: Session,
  question: LoneQuestion<T>,
  limits: Limits,
  artifacts: RunArtifacts,
): Promise<Attempt<z.infer<T>>> {
  const answer = await askAlone(question, {
    ...judge,
    settings: { ...judge.settings, ...limits },
    relay: agent.relayTo(judge.choice),
    signal,
    artifacts,
  });
  if ("value" in answer) return answer;
  const { error, usage, spent } = answer;
  const { fatal, blames } =
    error instanceof ModelError ? error : { fatal: false, blames: undefined };
  const reasons = [maskSecrets(wordError(error, judge.settingNames))];
  return { reasons, blames: fatal ? "setup" : blames ? "input" : "model", usage, spent };
}
