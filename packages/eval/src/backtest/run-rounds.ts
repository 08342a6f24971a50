import { Unanswered } from "@revtrace/core/internal";
import { ignoreUnanswered, mapInTurn } from "../agent.ts";
import { judgeBug } from "./judging.ts";
import { labelCandidates } from "./labelling.ts";
import type { BacktestOptions } from "./options.ts";
import { replayChange } from "./replay.ts";
import type { LeftOutCandidate, Outcome, Replay } from "./result.ts";
import type { KnownBug, Round } from "./round.ts";
import type { Session } from "./session.ts";

export interface PlayedRound extends Pick<Round, "change" | "match"> {
  leftOut: LeftOutCandidate[];
  bugs: (KnownBug & { outcomes: Outcome[] })[];
  /** Of `match`. None unless there is a bug. */
  replays: Replay[];
}

export function isCounted({ outcomes }: { outcomes: readonly Outcome[] }): boolean {
  return outcomes.every(({ status }) => status === "caught" || status === "missed");
}

/** Near the end of the budget fewer run at once, so that it goes to rounds that can finish. */
export async function runRounds(
  session: Session,
  rounds: readonly Round[],
  onProgress: BacktestOptions["onProgress"],
): Promise<PlayedRound[]> {
  const { ledger, lanes, parts, configurations } = session;
  const played: PlayedRound[] = [];
  const started: Promise<unknown>[] = [];
  const running = new Set<Promise<unknown>>();
  const progress = { done: 0, total: rounds.length, bugs: 0, caught: configurations.map(() => 0) };
  const count = ({ bugs }: PlayedRound): void => {
    const counted = bugs.filter(isCounted);
    progress.done++;
    progress.bugs += counted.length;
    progress.caught = progress.caught.map(
      (sum, at) => sum + counted.filter(({ outcomes }) => outcomes[at]?.status === "caught").length,
    );
    if (!parts.stop) onProgress?.({ ...progress, ...ledger.spent });
  };

  onProgress?.({ ...progress, ...ledger.spent });
  for (const [at, round] of rounds.entries()) {
    while (running.size >= Math.max(1, Math.min(lanes, ledger.room))) await Promise.race(running);
    const playing: Promise<unknown> = playRound(session, round)
      .then((made) => {
        played[at] = made;
        count(made);
      }, ignoreUnanswered)
      .finally(() => running.delete(playing));
    running.add(playing);
    started.push(playing);
  }
  await Promise.all(started);
  if (progress.done < rounds.length) throw new Unanswered();
  return played;
}

async function playRound(session: Session, round: Round): Promise<PlayedRound> {
  const { change, match } = round;
  const labelled = await labelCandidates(session, round.candidates);
  const leftOut = labelled.filter((each) => "status" in each);
  const bugs = [...round.bugs, ...labelled.filter((each) => "label" in each)];
  if (bugs.length === 0) return { change, match, leftOut, bugs: [], replays: [] };

  const { configurations } = session;
  const outcomes: Outcome[][] = [];
  const replays: Replay[] = [];
  const steps = [
    ...configurations.map((configuration, at) => async () => {
      const replay = await replayChange(session, configuration, change);
      outcomes[at] = await mapInTurn(bugs, (bug) => judgeBug(session, bug, replay));
    }),
    ...configurations.map((configuration, at) => async () => {
      if (match) replays[at] = await replayChange(session, configuration, match);
    }),
  ];
  await mapInTurn(steps, (step) => step());
  const judged = bugs.map((bug, at) => ({
    ...bug,
    outcomes: outcomes.flatMap((own) => own[at] ?? []),
  }));
  return { change, match, leftOut, bugs: judged, replays };
}
