import { InputError } from "@revtrace/core";

const PROBLEMS_SHOWN = 10;

/** Names every problem at once, so that one round of mending is enough. */
export function refuseIfAny(problems: readonly string[]): void {
  if (problems.length === 0) return;
  const hidden = problems.length - PROBLEMS_SHOWN;
  const more = hidden > 0 ? [`And ${hidden} more.`] : [];
  throw new InputError([...problems.slice(0, PROBLEMS_SHOWN), ...more].join("\n"));
}
