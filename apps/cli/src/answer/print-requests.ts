import { runDetailOf, stoppedReport } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import type { AnswersNeeded } from "@revtrace/engine";
import { formatAnswerCommand } from "@revtrace/engine/internal";
import { renderJson, renderReport } from "@revtrace/report";
import { EXIT } from "../exit-code.ts";
import type { Cli } from "../io.ts";
import { chooseOutput, outputSettings, writeOutput } from "../output.ts";
import type { RunFlags } from "../review/watch.ts";
import { warn } from "../stderr.ts";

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
  const { format, output } = chooseOutput(flags, needed.presentation);
  const json = format === "json" ? renderJson({ runId, passed: false, requests }) : undefined;
  const write = (text: string, file?: string): Promise<void> =>
    writeOutput(cli, text, file).catch((error: unknown) => warn(cli, errorMessage(error)));
  await write(json ?? describeRequests(needed, flags));
  if (output !== undefined) {
    const settings = outputSettings(cli, { format, output });
    const detail = runDetailOf({ ...stoppedReport("reviewer_failed", message), runId }, []);
    await write(json ?? (await renderReport(detail, settings.format, settings)), output);
  }
  return EXIT.waiting;
}

function describeRequests({ runId, requests, message }: AnswersNeeded, flags: RunFlags): string {
  const together =
    requests.length > 1 ? " They are independent, so helpers can take one each at once." : "";
  return [
    `Not finished. ${message}${together}`,
    "",
    ...requests.map(({ id, file }) => `  ${id}  ${file}`),
    "",
    "Read a request's file, do what it says, and hand in the reply:",
    `  ${formatAnswerCommand(runId, requests.length === 1 ? (requests[0]?.id ?? "") : "REQUEST", flags)}`,
  ].join("\n");
}
