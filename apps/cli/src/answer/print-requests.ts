import { runDetailOf, stoppedReport } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import type { AnswersNeeded } from "@revtrace/engine";
import { formatCommand } from "@revtrace/engine/internal";
import { renderJson, renderReport } from "@revtrace/report";
import { EXIT } from "../exit-code.ts";
import { FLAG_NAMES } from "../flag-names.ts";
import type { Cli } from "../io.ts";
import { chooseOutput, EXCHANGE_FORMATS, outputSettings, writeOutput } from "../output.ts";
import type { RunFlags } from "../review/watch.ts";
import { warn } from "../stderr.ts";
import { describeHelpers, describeOutlook } from "./outlook.ts";

/**
 * Prints the requests, and returns the exit code. They always go to stdout. `--output` is written
 * too, or an earlier pass could stay in it.
 */
export async function printRequests(
  cli: Cli,
  needed: AnswersNeeded,
  flags: RunFlags,
): Promise<number> {
  const { runId, requests, message } = needed;
  const chosen = chooseOutput(flags, needed.presentation);
  const { format, ...screen } = outputSettings(cli, chosen);
  const write = (text: string, file?: string): Promise<void> =>
    writeOutput(cli, text, file).catch((error: unknown) => warn(cli, errorMessage(error)));
  const text =
    format === "json"
      ? renderJson({ runId, passed: false, requests })
      : describeRequests(needed, flags);
  await write(text);
  if (chosen.output === undefined) return EXIT.waiting;

  // The tools that read these formats know only reports, so they get one that failed.
  const needsReport = format === "html" || EXCHANGE_FORMATS.includes(format);
  const failed = runDetailOf({ ...stoppedReport("reviewer_failed", message), runId }, []);
  await write(needsReport ? await renderReport(failed, format, screen) : text, chosen.output);
  return EXIT.waiting;
}

function describeRequests(needed: AnswersNeeded, flags: RunFlags): string {
  const { runId, requests, message } = needed;
  const only = requests.length === 1 ? requests[0] : undefined;
  return [
    ["Not finished.", message, ...describeHelpers(needed)].join(" "),
    describeOutlook(needed),
    "",
    ...requests.map(({ id, file }) => `  ${id}  ${file}`),
    "",
    "Read a request's file, do what it says, and hand in the FILE that holds your reply:",
    `  ${formatCommand(`answer ${runId} ${only?.id ?? "REQUEST"} FILE`, flags, FLAG_NAMES)}`,
  ].join("\n");
}
