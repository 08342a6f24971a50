import { ModelError, type SendOptions } from "@revtrace/core";
import pRetry from "p-retry";
import { findKeyProblem } from "../access/keys.ts";
import type { Target } from "../service.ts";
import { type Diagnosis, diagnose } from "./diagnose.ts";
import { Pace, type Pause } from "./pace.ts";
import { brokeMidReply } from "./post-json.ts";
import { type Attempt, attemptInTime } from "./time-limit.ts";

const PATIENCE_MS = 60_000;
const FEWEST_ATTEMPTS = 4;
const FIRST_WAIT_MS = 250;
const FIRST_RATE_LIMIT_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15_000;
/** Each call's failure pauses them all, so these add up. */
const LONGEST_SHARED_WAIT_MS = 4000;

/** These have answered a request, so their address and their key are right. */
const PROVEN = new WeakSet<Target>();

/** One call's failed attempts in a row. */
interface Streak {
  count: number;
  startedAt: number;
  /** The server's answers to all calls, as of the latest failure. */
  answers: number;
}

/** The one retry policy. */
export async function send<T>(
  attempt: Attempt<T>,
  options: SendOptions,
  target: Target,
): Promise<T> {
  const { signal, onWait, patienceMs = PATIENCE_MS } = options;
  const problem = findKeyProblem(target.service, target.key);
  if (problem) throw new ModelError(problem, { fatal: true });

  return Pace.share(target.baseUrl, (pace) => {
    let streak: Streak | undefined;
    let backoff: Pause | undefined;

    const attemptInTurn = async (): Promise<T> => {
      await options.beforeAttempt?.();
      await pace.takeTurn(backoff, signal, onWait);
      const reply = await attemptInTime(attempt, options, target);
      pace.answers += 1;
      PROVEN.add(target);
      return reply;
    };

    const pauseOrGiveUp = (error: Error, attempts: number): void => {
      signal?.throwIfAborted();
      if (error instanceof ModelError) throw error;
      const diagnosis = diagnose(error, target, PROVEN.has(target));
      const { retry, cause: reason } = diagnosis;
      if (!retry) throw toModelError(diagnosis, error, attempts);

      const othersGotThrough = streak !== undefined && pace.answers > streak.answers;
      // A call that only lost its turn to others is no nearer to failing.
      if (!streak || (retry.isRateLimit && othersGotThrough)) {
        streak = { count: 0, startedAt: Date.now(), answers: 0 };
      }
      streak = { ...streak, count: streak.count + 1, answers: pace.answers };
      // A reply that breaks off is paid for, so a minute of them would spend a fallback's budget too.
      const isBrief = retry.isBrief || brokeMidReply(error);
      const isPatient = !isBrief && Date.now() - streak.startedAt < patienceMs;
      if (streak.count >= FEWEST_ATTEMPTS && !isPatient) {
        throw toModelError(diagnosis, error, attempts);
      }

      const { afterMs = 0 } = retry;
      const ms = Math.max(afterMs, computeBackoff(retry, streak.count));
      backoff = { until: Date.now() + ms, reason };
      // One request that breaks a working server must not hold up the others.
      const sharedMs = othersGotThrough ? 0 : Math.min(ms, LONGEST_SHARED_WAIT_MS);
      pace.pause(Math.max(afterMs, sharedMs), reason);
      if (retry.isRateLimit && !retry.isBrief) pace.spaceOut();
    };

    return pRetry(attemptInTurn, {
      retries: Infinity,
      minTimeout: 0,
      signal,
      onFailedAttempt: ({ error, attemptNumber }) => pauseOrGiveUp(error, attemptNumber),
    });
  });
}

function computeBackoff(retry: NonNullable<Diagnosis["retry"]>, failures: number): number {
  const isUnstatedLimit = retry.isRateLimit && retry.afterMs === undefined;
  const first = isUnstatedLimit ? FIRST_RATE_LIMIT_WAIT_MS : FIRST_WAIT_MS;
  return Math.min(first * 2 ** (failures - 1), LONGEST_WAIT_MS);
}

function toModelError(
  { cause, cure, retry: _, ...outlook }: Diagnosis,
  error: Error,
  attempts: number,
): ModelError {
  const gaveUp = attempts > 1 ? ` Gave up after ${attempts} attempts.` : "";
  return new ModelError(`${cause}.${gaveUp}`, { remedy: cure, ...outlook, cause: error });
}
