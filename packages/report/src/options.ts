import type { TerminalOptions } from "./terminal/screen.ts";

export interface NextStep {
  command: string;
  /** Goes on from the command, as in "writes a patch". */
  purpose: string;
}

export interface ReportOptions extends TerminalOptions {
  /** In the terminal format, adds the code around each finding, every file and the stages' table. */
  verbose?: boolean | undefined;
  /** What the reader can run next. The terminal and agent formats end with it. */
  next?: NextStep[];
}
