const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;
export type StopSignal = (typeof STOP_SIGNALS)[number];

/** The result of `work`, or the signal that aborted it. No signal cuts `windUp` short. */
export async function untilStopped<T>(
  work: (signal: AbortSignal) => Promise<T>,
  windUp: () => Promise<void>,
): Promise<T | StopSignal> {
  const stop = new AbortController();
  let stoppedBy: StopSignal | undefined;
  // Not `once`: under npm one Ctrl-C arrives twice, and the second must not cut the drain short.
  const onSignal = (signal: StopSignal): void => {
    stoppedBy ??= signal;
    stop.abort(new Error(`Interrupted by ${signal}`));
  };
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  try {
    return await work(stop.signal);
  } catch (error) {
    if (stoppedBy) return stoppedBy;
    throw error;
  } finally {
    await windUp();
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  }
}
