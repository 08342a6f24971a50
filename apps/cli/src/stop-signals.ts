import { constants } from "node:os";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Turns Ctrl-C into an abort, from `listen` until it is disposed of. */
export interface StopListener extends Disposable {
  signal: AbortSignal;
  /** Set by the first stop signal, to what a shell reports for a process that it ended. */
  exitCode: number | undefined;
  listen(): void;
}

export function createStopListener(reason: string): StopListener {
  const stop = new AbortController();
  const onSignal = (signal: (typeof STOP_SIGNALS)[number]): void => {
    listener.exitCode ??= 128 + constants.signals[signal];
    stop.abort(new Error(reason));
  };
  const listener: StopListener = {
    signal: stop.signal,
    exitCode: undefined,
    listen() {
      // Not `once`: under npm one Ctrl-C arrives twice, and the second must not end the clean-up.
      for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
    },
    [Symbol.dispose]() {
      for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
    },
  };
  return listener;
}
