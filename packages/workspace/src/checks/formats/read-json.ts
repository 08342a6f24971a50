import { messageOf } from "@revtrace/core";
import { z } from "zod";
import { crashed, Incomplete, type Output, type Remark, type Verdict } from "../check.ts";

export interface Format {
  name: string;
  /** Throws when the value is not in this format. */
  remarksOf(json: unknown): Remark[];
}

/** Linters exit with an error when they find something, so that alone is no crash. */
export function readJson(output: Output, format: Format): Verdict {
  let remarks: Remark[];
  try {
    remarks = format.remarksOf(JSON.parse(output.stdout));
  } catch (error) {
    if (error instanceof Incomplete) throw error;
    if (output.exitCode !== 0 && !/^\s*[[{]/.test(output.stdout)) throw crashed(output);
    throw new Incomplete(
      `Its output is not ${format.name}. Make it print that, and nothing else, on stdout. ${faultOf(error, output)}`,
    );
  }
  if (output.exitCode !== 0 && remarks.length === 0) throw crashed(output);
  return { remarks };
}

function faultOf(error: unknown, { stdout }: Output): string {
  if (stdout.trim() === "") return "It printed nothing there.";
  // The parser's own message would quote a few characters, perhaps half a secret.
  if (error instanceof SyntaxError) return `It starts: ${stdout.trim().split("\n", 1)[0]}`;
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  return issue ? `At ${issue.path.join(".") || "the top"}: ${issue.message}` : messageOf(error);
}

/** A range that ends before the first column of a line doesn't include that line. */
export function lastLineOf(
  line: number | null | undefined,
  column: number | null | undefined,
): number | undefined {
  return line ? line - (column === 1 ? 1 : 0) : undefined;
}
