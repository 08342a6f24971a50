import { InputError } from "@revtrace/core";
import { type Relay, Unanswered } from "@revtrace/core/internal";
import {
  findAgentName,
  type ResolvedSettings,
  type RunRelay,
  runTask,
  type Setup,
  type Task,
} from "@revtrace/engine/internal";
import type { z } from "zod";

type Model = ResolvedSettings["model"];

const NO_READING = "Answer from this file alone.";

/** How work on many past changes asks the calling agent. It changes nothing for other models. */
export interface AgentWork {
  /**
   * Runs a part of the work, whose result is kept so that no later reply repeats it. It rejects
   * with `Unanswered` while it waits: go on to the parts that don't need it, one at a time.
   */
  once<T>(key: string, schema: z.ZodType<T>, work: () => Promise<T>): Promise<T>;
  /** Undefined unless `model` is the calling agent. `reading` tells it what else it may read. */
  relayTo(model: Model, reading?: string): Relay | undefined;
}

/** Rejects with `AnswersNeeded` for as long as one of `models` is the calling agent and is awaited. */
export async function withAgent<T>(
  setup: Setup,
  { task, models }: { task: Task | undefined; models: readonly Model[] },
  work: (agent: AgentWork) => Promise<T>,
): Promise<T> {
  if (!models.some((model) => findAgentName({ model }))) {
    return work({ once: (_key, _schema, part) => part(), relayTo: () => undefined });
  }
  if (!task) throw new InputError("The calling agent can do this only through the command line.");
  return runTask(setup, task, (relay) => work(toAgentWork(relay)));
}

function toAgentWork(relay: RunRelay): AgentWork {
  return {
    once: (key, schema, part) => relay.once(key, schema, part),
    relayTo(model, reading = NO_READING) {
      const name = findAgentName({ model });
      return name === undefined ? undefined : relay.relayTo({ model: name, reading });
    },
  };
}

/** One after another. Those that wait for the calling agent don't hold up the rest's requests. */
export async function mapInTurn<T, U>(
  items: readonly T[],
  work: (item: T, index: number) => Promise<U>,
): Promise<U[]> {
  const made: U[] = [];
  for (const [index, item] of items.entries()) {
    await work(item, index).then((value) => made.push(value), ignoreUnanswered);
  }
  if (made.length < items.length) throw new Unanswered();
  return made;
}

export function ignoreUnanswered(error: unknown): undefined {
  if (!(error instanceof Unanswered)) throw error;
}
