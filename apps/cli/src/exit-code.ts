import type { Report } from "@revtrace/core";

export const EXIT = { passed: 0, findings: 1, inputError: 2, incomplete: 3, waiting: 4 } as const;

export function chooseExitCode({ status, passed }: Report, allowIncomplete = false): number {
  if (status === "input_error") return EXIT.inputError;
  if (status !== "success") return allowIncomplete ? EXIT.passed : EXIT.incomplete;
  return passed ? EXIT.passed : EXIT.findings;
}
