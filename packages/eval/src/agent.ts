import { InputError } from "@revtrace/core";
import type { Relay } from "@revtrace/core/internal";
import {
  describeReading,
  findAgentName,
  type ResolvedSettings,
  type RunRelay,
  runTask,
  type Setup,
  type Task,
} from "@revtrace/engine/internal";
import type { z } from "zod";
import type { Case } from "./cases/cases.ts";

type Model = ResolvedSettings["model"];

const NO_READING = "Answer from this file alone.";
const NO_HINDSIGHT =
  "This is a test on a past change, so look at no later commit, and at no labels or comments about it.";

/** How work on many past changes asks the calling agent. It changes nothing for other models. */
export interface AgentWork {
  /**
   * Runs a part of the work, whose result is kept so that no later reply repeats it. It rejects
   * with `Unanswered` while it waits: go on to the parts that don't need it, one at a time.
   */
  once<T>(key: string, schema: z.ZodType<T>, work: () => Promise<T>): Promise<T>;
  /** Undefined unless `model` is the calling agent. With a change, it may read the code around it. */
  relayTo(model: Model, change?: Pick<Case, "repository" | "source">): Relay | undefined;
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
    relayTo(model, change) {
      const name = findAgentName({ model });
      if (name === undefined) return undefined;
      const head = change?.source.kind === "repository" && change.source.head;
      const reading = head
        ? `${describeReading(change.repository.root, head)} ${NO_HINDSIGHT}`
        : NO_READING;
      return relay.relayTo({ model: name, reading });
    },
  };
}
