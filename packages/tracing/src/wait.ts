import { dispatchCustomEvent } from "@langchain/core/callbacks/dispatch/web";
import { getConfig } from "@langchain/langgraph";
import type { Span } from "./span.ts";

export const WAIT_EVENT = "revtrace:wait";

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
  // An abort may yet cut an announced wait short, so its end is settled with its node's.
  if (endedAt > Date.now()) span.cutOff = end;
  else end();
}
