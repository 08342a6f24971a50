import { type BaseChannel, isCommand } from "@langchain/langgraph";
import { createDraft, current, enableMapSet } from "immer";
import type { GraphShape } from "./graph.ts";

export type Fields = Record<string, unknown>;

const REDUCING_CHANNELS = new Set(["BinaryOperatorAggregate", "DeltaChannel", "Topic"]);

/** A copy that stays as it is when a reducer later adds to a field in place. */
export function snapshotState(graph: GraphShape, state: Fields): Fields {
  return Object.fromEntries(
    Object.entries(state).map(([field, value]) => [
      field,
      reduces(graph.channels[field]) ? shallowCopy(value) : value,
    ]),
  );
}

/** The new value of each field that a node's output changes. Throws what a reducer throws. */
export function computeChanges(graph: GraphShape, state: Fields, output: unknown): Fields {
  const changes: Fields = {};
  for (const [field, writes] of Map.groupBy(listWrites(output), ([name]) => name)) {
    const channel = Object.hasOwn(graph.channels, field) ? graph.channels[field] : undefined;
    if (!channel) continue;
    const updates = writes.map(([, update]) => update);
    const value = reduces(channel) ? reduce(channel, state[field], updates) : updates.at(-1);
    if (Object.is(value, state[field])) continue;
    changes[field] = reduces(channel) ? shallowCopy(value) : value;
  }
  return changes;
}

function listWrites(output: unknown): [string, unknown][] {
  if (isCommand(output)) return output._updateAsTuples();
  if (typeof output !== "object" || output === null) return [];
  const entries = Object.entries(output);
  // Callbacks get a result that is no object, such as nothing or a list of commands, as `{ output }`.
  const [field, value] = entries[0] ?? [];
  if (entries.length !== 1 || field !== "output") return entries;
  if (Array.isArray(value) && value.some(isCommand)) return value.flatMap(listWrites);
  return value === undefined ? [] : entries;
}

function reduces(channel: BaseChannel | undefined): boolean {
  return channel !== undefined && REDUCING_CHANNELS.has(channel.lc_graph_name);
}

/**
 * The graph runs the same reducer on the same objects, so this run must not touch them. It gets a
 * copy-on-write view, which costs only what the reducer reads.
 */
function reduce(channel: BaseChannel, value: unknown, updates: unknown[]): unknown {
  const run = (operands: { value: unknown; updates: unknown[] }): unknown => {
    const scratch = channel.fromCheckpoint(operands.value);
    scratch.update(operands.updates);
    return scratch.isAvailable() ? scratch.get() : undefined;
  };
  enableMapSet();
  try {
    const draft = createDraft({ value, updates });
    draft.value = run(draft);
    return current(draft).value;
  } catch {
    // The view is a proxy, which a reducer that calls `structuredClone` can't take.
    return run(structuredClone({ value, updates }));
  }
}

function shallowCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice();
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  const isPlain = value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain ? { ...value } : value;
}
