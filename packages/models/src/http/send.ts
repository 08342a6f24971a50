import { setTimeout as sleep } from "node:timers/promises";
import { ModelError, type SendOptions } from "@revtrace/core";
import pRetry from "p-retry";
import { diagnose } from "./diagnose.ts";
import { findKeyProblem } from "./keys.ts";
import type { Target } from "./service.ts";
import { type Attempt, attemptInTime } from "./time-limit.ts";

const RETRIES = 3;
const FIRST_WAIT_MS = 250;

/** The one retry policy. */
export async function send<T>(
  attempt: Attempt<T>,
  options: SendOptions,
  target: Target,
): Promise<T> {
  const { signal, onWait } = options;
  const problem = findKeyProblem(target.service, target.key);
  if (problem) throw new ModelError(problem, { fatal: true });

  return pRetry(() => attemptInTime(attempt, options, target), {
    retries: RETRIES,
    minTimeout: FIRST_WAIT_MS,
    randomize: true,
    signal,
    async onFailedAttempt({ error, attemptNumber, retriesLeft, retryDelay }): Promise<void> {
      if (error instanceof ModelError) throw error;
      const { cause, cure, retryAfterMs, fatal } = diagnose(error, target);
      if (retryAfterMs === null || retriesLeft === 0) {
        const attempts = attemptNumber > 1 ? ` Gave up after ${attemptNumber} attempts.` : "";
        throw new ModelError(`${cause}.${attempts}`, { remedy: cure, fatal, cause: error });
      }
      const ms = Math.max(retryAfterMs, retryDelay);
      onWait({ ms, reason: cause });
      // p-retry waits `retryDelay` itself once this returns.
      await sleep(ms - retryDelay, undefined, { signal }).catch(() => signal?.throwIfAborted());
    },
  });
}
