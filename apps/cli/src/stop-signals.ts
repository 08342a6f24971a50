import { constants } from "node:os";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;
type StopSignal = (typeof STOP_SIGNALS)[number];

interface StopListener extends Disposable {
  /** Aborts at the first stop signal. */
  signal: AbortSignal;
  stoppedBy: StopSignal | undefined;
}

/** Until it is disposed of, a stop signal aborts with `reason` and does not end the process. */
export function listenForStop(reason: string): StopListener {
  const stop = new AbortController();
  const onSignal = (signal: StopSignal): void => {
    listener.stoppedBy ??= signal;
    stop.abort(new Error(reason));
  };
  const listener: StopListener = {
    signal: stop.signal,
    stoppedBy: undefined,
    [Symbol.dispose]() {
      for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
    },
  };
  // Not `once`: under npm one Ctrl-C arrives twice, and the second must not cut the clean-up short.
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  return listener;
}

/** The result of `work`, or the signal that aborted it. No signal cuts `windUp` short. */
export async function untilStopped<T>(
  work: (signal: AbortSignal) => Promise<T>,
  windUp: () => Promise<void>,
): Promise<T | StopSignal> {
  using stop = listenForStop("The run was interrupted.");
  try {
    return await work(stop.signal);
  } catch (error) {
    if (stop.stoppedBy) return stop.stoppedBy;
    throw error;
  } finally {
    await windUp();
  }
}

/** What a shell reports for a process that the signal ended. */
export function exitCodeAfter(signal: StopSignal): number {
  return 128 + constants.signals[signal];
}
