import { setTimeout as sleep } from "node:timers/promises";
import { ModelError, type SendOptions } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import pRetry from "p-retry";
import { diagnose } from "./diagnose.ts";
import { findKeyProblem } from "./keys.ts";
import type { Target } from "./service.ts";

const RETRIES = 3;
const FIRST_WAIT_MS = 250;
/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

type Attempt<T> = (signal: AbortSignal) => Promise<T>;

async function attemptInTime<T>(
  attempt: Attempt<T>,
  { signal, timeoutMs }: SendOptions,
  { service }: Target,
): Promise<T> {
  const deadline = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), MAX_TIMER_MS));
  try {
    return await attempt(AbortSignal.any(signal ? [signal, deadline] : [deadline]));
  } catch (error) {
    if (!deadline.aborted) throw error;
    throw new ModelError(`${service.name} timed out: no reply within ${timeoutMs / 1000} s.`, {
      remedy: phrase`Raise ${setting.timeoutMs}, or choose a faster ${setting.model}.`,
      fatal: false,
    });
  }
}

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
