import { AsyncLocalStorage } from "node:async_hooks";
import { ModelError, type SendOptions } from "@revtrace/core";
import { LONGEST_TIMER_MS, phrase, setting } from "@revtrace/core/internal";
import type { Target } from "../service.ts";

/** A server that keeps talking gets this many timeouts in all. */
const TIMEOUTS_PER_REPLY = 10;

export type Attempt<T> = (signal: AbortSignal) => Promise<T>;

/** LangChain stands between an attempt and its request, and has no way to carry this. */
const silenceTimer = new AsyncLocalStorage<NodeJS.Timeout>();

/** Tells the attempt in progress that its server has sent something. */
export function noteSignOfLife(): void {
  silenceTimer.getStore()?.refresh();
}

/** Ends an attempt whose server is silent for `timeoutMs`, or never finishes. */
export async function attemptInTime<T>(
  attempt: Attempt<T>,
  { signal, timeoutMs }: SendOptions,
  { service }: Target,
): Promise<T> {
  const late = new AbortController();
  const startTimer = (ms: number, what: string): NodeJS.Timeout =>
    setTimeout(
      () => late.abort(new Error(`${what} ${ms / 1000} s`)),
      Math.min(ms, LONGEST_TIMER_MS),
    );
  const silence = startTimer(timeoutMs, "no reply within");
  const whole = startTimer(timeoutMs * TIMEOUTS_PER_REPLY, "the reply had not ended after");
  try {
    const either = AbortSignal.any(signal ? [signal, late.signal] : [late.signal]);
    return await silenceTimer.run(silence, attempt, either);
  } catch (error) {
    if (!late.signal.aborted) throw error;
    throw new ModelError(`${service.name} timed out: ${late.signal.reason.message}.`, {
      remedy: phrase`Raise ${setting.timeoutMs}, or choose a faster ${setting.model}.`,
      fatal: false,
    });
  } finally {
    clearTimeout(silence);
    clearTimeout(whole);
  }
}
