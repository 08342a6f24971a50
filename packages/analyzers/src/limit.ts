import type { Diagnostic } from "@revtrace/core";

/** Past this many in a file, more of the same tells its author nothing. */
const MAX_ALIKE = 20;

export function capRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const alike = Map.groupBy(diagnostics, (it) => `${it.pattern} ${it.severity} ${it.path}`);
  return [...alike.values()].flatMap((group) => group.slice(0, MAX_ALIKE));
}
