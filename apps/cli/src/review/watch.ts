import type { Reviewer } from "@revtrace/stages";
import type { Observer } from "@revtrace/tracing";
import { warn, writeStderr } from "../stderr.ts";
import { startProgress, type Watched } from "./progress.ts";
import type { RunFlags } from "@revtrace/engine/internal";

export interface Watch {
  observers: Observer<Watched>[];
  /** Delivers the last events, and exports the last spans. */
  finish(reviewer: Pick<Reviewer, "drain">): Promise<void>;
}

const DRAIN_TIMEOUT_MS = 2000;

export async function startWatching({ trace }: RunFlags): Promise<Watch> {
  const io = { write: writeStderr, warn };
  const tracing =
    trace && (await (await import("./tracing.ts")).startTracing(trace, process.env, io));
  const progress = startProgress();
  return {
    observers: tracing ? [progress.observer, tracing.observer] : [progress.observer],
    async finish(reviewer) {
      const left = await reviewer.drain({ timeoutMs: DRAIN_TIMEOUT_MS });
      progress.stop();
      if (left > 0) warn(`${left} trace events were not delivered in time.`);
      await tracing?.shutdown();
    },
  };
}
