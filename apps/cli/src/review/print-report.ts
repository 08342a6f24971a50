import type { RunDetail } from "@revtrace/core";
import { renderReport } from "@revtrace/report";
import { digestLines } from "@revtrace/report/internal";
import type { StateFlags } from "../engine.ts";
import type { Cli } from "../io.ts";
import { EXCHANGE_FORMATS, type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { say } from "../stderr.ts";
import { chooseNextStep } from "./next-step.ts";

export async function printReport(
  cli: Cli,
  detail: RunDetail,
  options: OutputOptions & StateFlags,
): Promise<void> {
  const { report } = detail;
  const { format, ...screen } = outputSettings(cli, options);
  const stoppedBeforeRun = report.runId === "";
  const isError = stoppedBeforeRun || report.status === "input_error";
  if (isError) {
    for (const reason of report.reasons) say(cli, `error: ${reason}`);
    // The error is all that a person needs. A program still gets its report, and no stale file.
    const forProgram = ["json", "agent", ...EXCHANGE_FORMATS].includes(format);
    if (!forProgram && options.output === undefined) return;
  }
  const shown = { ...screen, verbose: options.verbose, next: chooseNextStep(report, options) };
  await writeOutput(cli, await renderReport(detail, format, shown), options.output);
  if (options.output === undefined) return;
  if (!isError) for (const line of digestLines(report)) say(cli, line);
  say(cli, `The report is in ${options.output}.`);
}
