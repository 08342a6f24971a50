import type { Category, Severity } from "@revtrace/core";

/** What a tool says about one place, before the place is looked up in the repository. */
export interface Remark {
  /** Absolute, or relative to the check's folder. */
  path: string | undefined;
  line: number | undefined;
  endLine?: number | undefined;
  rule: string | undefined;
  message: string;
  severity: Severity;
  category: Category;
}

export interface Output {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/** A failed test, as the test runner reports it. */
export interface TestFailure {
  /** Absolute, or relative to the check's folder. */
  file?: string | undefined;
  /** Empty when the file failed as a whole or, with no file, the suite did. */
  name: string;
  output: string;
}

export interface Verdict {
  remarks?: Remark[];
  /** Text for the reviewers, as the tool printed it. */
  failures?: string;
  failedTests?: TestFailure[];
  /** The runner stopped at a failure, so some tests never ran. */
  stoppedEarly?: boolean;
}

export interface CheckContext {
  /** The top of the files under review: the working tree or a scratch copy. */
  root: string;
  /** The user's own working tree, where dependencies are installed. */
  original: string;
  /** The base may have no tests yet, which is no fault. */
  isBase: boolean;
  /** A folder for caches, removed after the check. */
  temp: string;
  /** Runs a program in the check's folder. Throws `IncompleteCheckError` unless it exits by itself. */
  exec(program: string, args: readonly string[], options?: ExecOptions): Promise<Output>;
}

export interface ExecOptions {
  env?: Record<string, string>;
  shell?: boolean;
}

export interface Check {
  name: string;
  /** Relative to the repository's root, which is ".". */
  folder: string;
  /** The cure when the tool is missing. */
  install: string;
  /** Whose installed packages it uses. Every copy shares those of the working tree. */
  packages?: "javascript" | "python";
  run(context: CheckContext): Promise<Verdict>;
}

/** A check gave no answer. The message holds the cause and the cure. */
export class IncompleteCheckError extends Error {
  /** What failed all the same, which the change may have caused. */
  readonly verdict: Verdict;

  constructor(message: string, verdict: Verdict = {}) {
    super(message);
    this.verdict = verdict;
  }
}

/** The verdict on a suite that failed. One that names no test has failed as a whole. */
export function suiteFailed(output: Output, tests: TestFailure[], stoppedEarly = false): Verdict {
  const failures = allPrinted(output);
  if (tests.length > 0) return { failures, failedTests: tests, stoppedEarly };
  const whole = `${failures}\nExit code ${output.exitCode}`;
  return { failures, failedTests: [{ name: "", output: whole }] };
}

const QUOTED_LINES = 8;

export function toCrashError({ exitCode, stdout, stderr }: Output): IncompleteCheckError {
  const lines = (stderr.trim() || stdout.trim()).split("\n");
  const said = lines.filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
  // A traceback ends with its cause, and most other errors start with it.
  const isTraceback = said[0]?.startsWith("Traceback");
  const quote = isTraceback ? said.slice(-QUOTED_LINES) : said.slice(0, QUOTED_LINES);
  return new IncompleteCheckError(
    `It exited with code ${exitCode} and no result. Run it by hand and mend what stops it. ` +
      (quote.length > 0 ? `It printed: ${quote.join("\n")}` : "It printed nothing."),
  );
}

export function allPrinted({ stdout, stderr }: Output): string {
  return `${stdout}\n${stderr}`.trim();
}
