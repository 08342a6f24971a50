import type { RunDetail } from "@revtrace/core";
import { renderReport } from "@revtrace/report";
import type { Cli } from "../io.ts";
import { EXCHANGE_FORMATS, type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { say } from "../stderr.ts";

export async function printReport(
  cli: Cli,
  detail: RunDetail,
  options: OutputOptions,
): Promise<void> {
  const { report } = detail;
  const { format, ...screen } = outputSettings(cli, options);
  const stoppedBeforeRun = report.runId === "";
  if (stoppedBeforeRun || report.status === "input_error") {
    for (const reason of report.reasons) say(cli, `error: ${reason}`);
    // The error is all that a person needs. A program still gets its report, and no stale file.
    const forProgram = ["json", "agent", ...EXCHANGE_FORMATS].includes(format);
    if (!forProgram && options.output === undefined) return;
  }
  await writeOutput(cli, await renderReport(detail, format, screen), options.output);
  if (options.output !== undefined)
    say(cli, `${report.headline} The report is in ${options.output}.`);
}
