import { type Finding, listPlaces } from "@revtrace/core";
import { renderFile } from "@revtrace/stages/internal";
import { mapInTurn } from "../agent.ts";
import { Verdict } from "../result.ts";
import { askAboutBug } from "../scoring/judge.ts";
import { askJudgeModel } from "./ask.ts";
import { readFix } from "./evidence.ts";
import type { Outcome, Replay } from "./result.ts";
import type { KnownBug } from "./round.ts";
import { findGravestBlocking } from "./score.ts";
import type { Session } from "./session.ts";

const MOST_PLACES_SHOWN = 5;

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
    const { message } = askAboutBug(places, bug.label, "");
    const result = await session.parts.do({
      key: ["judge", [session.judge.choice, bug.fix?.commit, message]],
      payer: "judge",
      schema: Verdict,
      async attempt(limits, artifacts) {
        const { files = [] } = bug.fix ? await readFix(session, bug.fix, bug.label) : {};
        const question = askAboutBug(places, bug.label, files.map(renderFile).join("\n\n"));
        return askJudgeModel(session, question, limits, artifacts);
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
