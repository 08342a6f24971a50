import { type Report, runDetailOf, type StageResult } from "@revtrace/core";
import { renderReport } from "@revtrace/report";
import { EXCHANGE_FORMATS, type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { say } from "../stderr.ts";

export async function printReport(
  report: Report,
  results: StageResult[],
  options: OutputOptions,
): Promise<void> {
  const { format, ...screen } = outputSettings(options);
  if (report.runId === "" || report.status === "input_error") {
    for (const reason of report.reasons) say(`error: ${reason}`);
    // The error is all that a person needs. A program still gets its report, and no stale file.
    const forProgram = format === "json" || EXCHANGE_FORMATS.includes(format);
    if (!forProgram && options.output === undefined) return;
  }
  await writeOutput(
    await renderReport(runDetailOf(report, results), format, screen),
    options.output,
  );
  if (options.output !== undefined) say(`${report.headline} The report is in ${options.output}.`);
}
