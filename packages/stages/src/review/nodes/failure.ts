import { type Failure, messageOf, type StageKey } from "@revtrace/core";
import { BudgetError } from "../../runtime/budget.ts";
import type { Run } from "../run.ts";

/** Turns an error into data, so that the rest of the review goes on. An abort still ends it. */
export function failureOf(error: unknown, key: StageKey, run: Run): Failure {
  run.signal?.throwIfAborted();
  const cause = error instanceof BudgetError ? "budget" : "error";
  return { ...key, cause, message: run.masker.mask(messageOf(error)) };
}
