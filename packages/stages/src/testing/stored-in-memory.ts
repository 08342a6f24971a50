import type { RunArtifacts, StageKey, StageResult } from "@revtrace/core";

/** A review that is given these a second time is resumed. */
export function storedInMemory(): RunArtifacts {
  const stored = new Map<string, StageResult>();
  const keyOf = ({ stage, unit, round }: StageKey): string => [stage, unit, round].join();
  return {
    runId: "run",
    path: null,
    write: async (result) => void stored.set(keyOf(result), result),
    read: async (key) => stored.get(keyOf(key)),
    readModelCalls: async () => [...stored.values()].flatMap(({ calls }) => calls),
  };
}
