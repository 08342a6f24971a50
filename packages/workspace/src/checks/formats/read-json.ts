import { errorMessage } from "@revtrace/core/internal";
import { z } from "zod";
import {
  IncompleteCheckError,
  type Output,
  type Remark,
  toCrashError,
  type Verdict,
} from "../check.ts";

export interface Format {
  name: string;
  /** Throws when the value is not in this format. */
  readRemarks(json: unknown): Remark[];
}

/** Linters exit with an error when they find something, so that alone is no crash. */
export function readJson(output: Output, format: Format): Verdict {
  let remarks: Remark[];
  try {
    remarks = format.readRemarks(JSON.parse(output.stdout));
  } catch (error) {
    if (error instanceof IncompleteCheckError) throw error;
    throw refuseOutput(output, format.name, error);
  }
  if (output.exitCode !== 0 && remarks.length === 0) throw toCrashError(output);
  return { remarks };
}

export function refuseOutput(output: Output, format: string, error: unknown): IncompleteCheckError {
  if (output.exitCode !== 0 && !/^\s*[[{<]/.test(output.stdout)) return toCrashError(output);
  return new IncompleteCheckError(
    `Its output is not ${format}. Make it print that, and nothing else, on stdout. ${describeParseError(error, output.stdout)}`,
  );
}

export function describeParseError(error: unknown, text: string): string {
  if (text.trim() === "") return "It printed nothing there.";
  // The parser's own message would quote a few characters, perhaps half a secret.
  if (error instanceof SyntaxError) return `It starts: ${text.trim().split("\n", 1)[0]}`;
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  return issue ? `At ${issue.path.join(".") || "the top"}: ${issue.message}` : errorMessage(error);
}

/** A range that ends before the first column of a line doesn't include that line. */
export function findLastLine(
  line: number | null | undefined,
  column: number | null | undefined,
): number | undefined {
  return line ? line - (column === 1 ? 1 : 0) : undefined;
}
