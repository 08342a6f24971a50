import { dispatchCustomEvent } from "@langchain/core/callbacks/dispatch/web";
import { getConfig } from "@langchain/langgraph";
import type { Span } from "./span.ts";

export const WAIT_EVENT = "revtrace:wait";
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface Wait {
  /** Such as "slot" or "retry". It becomes part of the span's name. */
  reason: string;
  /** In epoch milliseconds. */
  startedAt: number;
  /** May lie ahead, for a wait that is announced as it begins. */
  endedAt: number;
}

/** Shows a wait as a span under the node that calls it. Outside an observed graph it does nothing. */
export async function reportWait(wait: Wait): Promise<void> {
  const config = getConfig();
  if (config?.callbacks) await dispatchCustomEvent(WAIT_EVENT, wait, config);
}

export function recordWait(owner: Span, { reason, startedAt, endedAt }: Wait): void {
  const clamp = (time: number, earliest: number): number =>
    Math.min(Math.max(time, earliest), owner.sink.now());
  const span = owner.startChild({
    kind: "wait",
    name: `wait ${reason}`,
    time: clamp(startedAt, owner.startedAt),
    attributes: { "wait.reason": reason },
  });
  const end = (): void => span.end({ time: clamp(endedAt, span.startedAt) });
  const remainingMs = Math.min(endedAt - Date.now(), MAX_TIMER_MS);
  if (remainingMs > 0) {
    // An abort may yet cut an announced wait short.
    const timer = setTimeout(end, remainingMs).unref();
    span.cutOff = () => {
      clearTimeout(timer);
      end();
    };
  } else {
    end();
  }
}
