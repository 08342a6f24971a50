import { z } from "zod";
import { Diagnostic } from "./analyzer.ts";
import type { FileDiff } from "./diff/model.ts";

const ReportPattern = z
  .string()
  .min(1)
  .refine(
    (pattern) => !/^(?:[/\\]|\w:)|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(pattern),
    "Give a path from the repository's root, inside it",
  );

/** A command of the team's own that reports diagnostics or tests. */
export const CustomCheck = z.strictObject({
  name: z.string().min(1),
  /** Run by the shell, in the repository's root. */
  command: z.string().min(1),
  format: z.enum(["sarif", "rdjson", "checkstyle", "junit"]),
  paths: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("It runs only when one of these changes"),
  report: z
    .union([ReportPattern, z.array(ReportPattern).min(1)], {
      error: "Give a path or a glob inside the repository, or a list of them",
    })
    .optional()
    .describe("The files that it writes its results to, as globs; by default it prints them"),
});
export type CustomCheck = z.infer<typeof CustomCheck>;

const FailedTest = z.object({
  /** From the repository's root; for Go, the package. Null when the runner doesn't say. */
  file: z.string().nullable(),
  /** Empty when the file failed as a whole or, with no file, the suite did. */
  name: z.string(),
  /** Its error and trace, bounded. */
  output: z.string(),
  /** The same whenever it fails in the same way, wherever its lines have moved. */
  digest: z.string(),
  /** Why the failure may come from where the test ran rather than from the code, and the cure. */
  doubt: z.string().optional(),
});

export const CheckResult = z.object({
  name: z.string(),
  /** `incomplete` when it is missing, timed out or crashed, which makes the run `partial`. */
  outcome: z.enum(["passed", "failed", "incomplete"]),
  /** For `incomplete`, the cause and the cure. */
  problem: z.string().nullable(),
  /** Anywhere in the repository; off the changed lines, only new errors become findings. */
  diagnostics: z.array(Diagnostic),
  /** Bounded text for the reviewers: failing tests, and errors that no diagnostic can hold. */
  failures: z.string(),
  /** Left out, `failures` counts as one failure of the whole suite. */
  failedTests: z.array(FailedTest).optional(),
  /** It stopped at a failure, so some tests never ran. */
  stoppedEarly: z.boolean().optional(),
  /** Why none of the base's failures can be taken for an old one, and the cure. */
  doubt: z.string().optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;

/** Runs the repository's own linters and tests on the revision under review. */
export interface CheckRunner {
  /** The team has said which paths need its checks, so a change may rightly get none. */
  limitedToPaths?: boolean;
  /** Rejects only when the signal aborts. Secrets are not masked in what it returns. */
  run(files: readonly FileDiff[], signal: AbortSignal | undefined): Promise<CheckResult[]>;
  /**
   * Runs the named checks in a clean copy of one side. It leaves out those that the base lacks, and
   * for the head, all of them if `run` uses such a copy itself. Without this method, a failing test
   * is only shown to the reviewers.
   */
  runInCopy?(
    side: "base" | "head",
    names: readonly string[],
    files: readonly FileDiff[],
    signal: AbortSignal | undefined,
  ): Promise<CheckResult[]>;
}
