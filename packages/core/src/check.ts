import { z } from "zod";
import { Diagnostic } from "./analyzer.ts";
import type { FileDiff } from "./diff/model.ts";

/** A command of the team's own that prints diagnostics on stdout. */
export const CustomCheck = z.strictObject({
  name: z.string().min(1),
  /** Run by the shell, in the repository's root. */
  command: z.string().min(1),
  format: z.enum(["sarif", "rdjson"]),
});
export type CustomCheck = z.infer<typeof CustomCheck>;

export const CheckResult = z.object({
  name: z.string(),
  /** `incomplete` when it is missing, timed out or crashed, which makes the run `partial`. */
  outcome: z.enum(["passed", "failed", "incomplete"]),
  /** For `incomplete`, the cause and the cure. */
  problem: z.string().nullable(),
  /** Anywhere in the repository; only those on changed lines become findings. */
  diagnostics: z.array(Diagnostic),
  /** Bounded text for the reviewers: failing tests, and errors that no diagnostic can hold. */
  failures: z.string(),
});
export type CheckResult = z.infer<typeof CheckResult>;

/** Runs the repository's own linters and tests on the revision under review. */
export interface CheckRunner {
  /** Rejects only when the signal aborts. Secrets are not masked in what it returns. */
  run(files: readonly FileDiff[], signal: AbortSignal | undefined): Promise<CheckResult[]>;
}
