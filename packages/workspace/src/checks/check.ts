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

export interface Verdict {
  remarks?: Remark[];
  /** Text for the reviewers, as the tool printed it. */
  failures?: string;
}

export interface CheckContext {
  /** The top of the files under review: the working tree or a scratch copy. */
  root: string;
  /** The user's own working tree, where dependencies are installed. */
  original: string;
  /** A folder for caches, removed after the check. */
  temp: string;
  /** Runs a program in the check's folder. Throws `Incomplete` unless it exits by itself. */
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
  run(context: CheckContext): Promise<Verdict>;
}

/** A check gave no answer. The message holds the cause and the cure. */
export class Incomplete extends Error {
  /** Output that the reviewers should see all the same. */
  readonly failures: string;

  constructor(message: string, failures = "") {
    super(message);
    this.failures = failures;
  }
}

const QUOTED_LINES = 8;

export function crashed({ exitCode, stdout, stderr }: Output): Incomplete {
  const lines = (stderr.trim() || stdout.trim()).split("\n");
  const said = lines.filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
  // A traceback ends with its cause, and most other errors start with it.
  const isTraceback = said[0]?.startsWith("Traceback");
  const quote = isTraceback ? said.slice(-QUOTED_LINES) : said.slice(0, QUOTED_LINES);
  return new Incomplete(
    `It exited with code ${exitCode} and no result. Run it by hand and mend what stops it. ` +
      (quote.length > 0 ? `It printed: ${quote.join("\n")}` : "It printed nothing."),
  );
}

export function allPrinted({ stdout, stderr }: Output): string {
  return `${stdout}\n${stderr}`.trim();
}
