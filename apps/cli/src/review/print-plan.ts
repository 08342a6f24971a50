import { InputError } from "@revtrace/core";
import { renderPlan } from "@revtrace/report";
import type { ChangeInput, Reviewer } from "@revtrace/stages";
import { outputSettings, writeOutput } from "../output.ts";
import type { ReviewFlags } from "@revtrace/engine/internal";

export async function printPlan(
  reviewer: Reviewer,
  change: ChangeInput,
  flags: ReviewFlags,
): Promise<void> {
  const { format, ...screen } = outputSettings(flags);
  if (format !== "terminal" && format !== "markdown" && format !== "json") {
    throw new InputError(`--dry-run has no ${format} format. Use terminal, markdown or json.`);
  }
  await writeOutput(
    renderPlan(await reviewer.plan(change, { quick: true }), format, screen),
    flags.output,
  );
}
