import { resolve } from "node:path";
import { openRunStore } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import { renderPlan } from "@revtrace/report";
import type { ChangeInput, Reviewer } from "@revtrace/stages";
import { outputSettings, writeOutput } from "../output.ts";
import { repositoryOf, stateFolder } from "../state.ts";
import { say, warn } from "../stderr.ts";
import { describeChange, describeModel } from "./announce.ts";
import { carryOut } from "./carry-out.ts";
import { readChange } from "./read-change.ts";
import { modelRequestOf, type ReviewFlags, type RunRequest, settingsOf } from "./request.ts";
import { startWatching } from "./watch.ts";
import { wireReviewer } from "./wire-reviewer.ts";

export async function review(flags: ReviewFlags): Promise<void> {
  const model = modelRequestOf(flags, process.env);
  const repository = await repositoryOf(flags).catch((error: unknown) => {
    // A diff needs the repository only as a place for its state.
    if (flags.diff === undefined) throw error;
    return undefined;
  });
  const change = await readChange(flags, repository);
  const request: RunRequest = {
    schemaVersion: 1,
    source: change.source,
    model,
    settings: settingsOf(flags),
    allowIncomplete: flags.allowIncomplete ?? false,
    format: flags.format,
    output: flags.output === undefined ? undefined : resolve(flags.output),
  };
  const reviewer = await wireReviewer(request, change.workspace);
  if (flags.dryRun) return printPlan(reviewer, change.input, flags);

  const modelLine = describeModel(model, process.env);
  const watch = await startWatching(flags);
  say(
    change.source
      ? describeChange(change.label, change.untrackedFiles)
      : `Reviewing ${change.label}.`,
  );
  say(modelLine);
  const runs = openRunStore(stateFolder(flags, repository), { onWarning: warn });
  const run = await runs.create({ label: change.label, request });
  await carryOut({ run, request, reviewer, change: change.input, watch, flags });
}

async function printPlan(
  reviewer: Reviewer,
  change: ChangeInput,
  flags: ReviewFlags,
): Promise<void> {
  const { format, ...screen } = outputSettings(flags);
  if (format !== "terminal" && format !== "markdown" && format !== "json") {
    throw new InputError(`--dry-run has no ${format} format. Use terminal, markdown or json.`);
  }
  await writeOutput(renderPlan(await reviewer.plan(change), format, screen), flags.output);
}
