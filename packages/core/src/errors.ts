import { z } from "zod";
import { type Phrase, type Problem, type SettingNames, wordProblem } from "./problem.ts";

export type ProblemOptions = Omit<Problem, "message"> & ErrorOptions;

/** Its `message` names the libraries' options. An app calls `wordError` to name its own settings. */
export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(message: Phrase, { remedy, fallback, ...options }: ProblemOptions = {}) {
    const problem = { message, remedy, fallback };
    super(wordProblem(problem), options);
    this.problem = problem;
  }
}

/** The user's settings, config or input are wrong. The message names the cause and the cure. */
export class InputError extends ProblemError {
  override readonly name = "InputError";
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Any error's message, for an app that has these settings. */
export function wordError(error: unknown, names: SettingNames | undefined): string {
  return error instanceof ProblemError ? wordProblem(error.problem, names) : errorMessage(error);
}

/** Throws an `InputError` that says what doesn't fit, after `lead`. */
export function parseOrExplain<T extends z.ZodType>(
  schema: T,
  value: unknown,
  lead = "",
): z.infer<T> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new InputError(lead + z.prettifyError(parsed.error));
}
