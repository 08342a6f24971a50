import type { RunArtifacts } from "@revtrace/core";

/**
 * The same object, whose methods also tell `onFault` of what they throw. A stage may carry on
 * without an answer, as a model does after a failed lookup, and the review must not pass then.
 */
export function reportFaults<T extends object>(target: T, onFault: (error: unknown) => void): T {
  return new Proxy(Object.create(target), {
    get(_, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== "function") return member;
      return async (...args: unknown[]) => {
        try {
          return await member.apply(target, args);
        } catch (error) {
          onFault(error);
          throw error;
        }
      };
    },
  });
}

/** Notes a failed write and goes on, since the stage's result was already paid for. */
export function survivingWrites(
  artifacts: RunArtifacts,
  onFault: (error: unknown) => void,
): RunArtifacts {
  const watched = reportFaults(artifacts, onFault);
  return {
    runId: artifacts.runId,
    path: artifacts.path,
    read: (key) => artifacts.read(key),
    write: (result) => watched.write(result).catch(() => {}),
  };
}
