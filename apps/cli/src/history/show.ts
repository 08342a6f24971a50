import type { Run } from "@revtrace/artifact-store";
import { InputError, type RunDetail, runDetailOf } from "@revtrace/core";
import { renderJson, renderReport, renderTimeline, timelineOf } from "@revtrace/report";
import { isFix, refuseFix } from "@revtrace/engine/internal";
import { EXCHANGE_FORMATS, type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import type { StateOptions } from "@revtrace/engine/internal";
import { say, warn } from "../stderr.ts";
import { openRuns } from "@revtrace/engine/internal";

type ShowOptions = StateOptions & OutputOptions & { timeline?: boolean };

export async function showRun(reference: string | undefined, options: ShowOptions): Promise<void> {
  await using runs = await openRuns(options);
  const run = await runs.open(reference);
  if (run.path === null) {
    const elsewhere = `Run ${run.runId} ran on another machine, and the team's database has only its report.`;
    const cure = "give `revtrace show` the run's folder, which a workflow uploads as an artifact";
    if (options.timeline) throw new InputError(`${elsewhere} For its timeline, ${cure}.`);
    say(`${elsewhere} For its diff and stages, ${cure}.`);
  }
  const settings = outputSettings(options);
  if (options.timeline && EXCHANGE_FORMATS.includes(settings.format)) {
    throw new InputError(
      `--timeline has no ${settings.format} format. Use terminal, markdown, json or html.`,
    );
  }
  // The run page has the waterfall already.
  const text =
    options.timeline && settings.format !== "html"
      ? await timelineText(run, options)
      : await renderReport(await readDetail(run, reference), settings.format, settings);
  await writeOutput(text, options.output);
}

async function timelineText(run: Run, options: ShowOptions): Promise<string> {
  if (!isFix(run) && !(await run.readReport()))
    warn(`Run ${run.runId} has not finished; this is what it has done.`);
  const results = await run.results();
  if (options.format === "json") return renderJson(timelineOf(results));
  const { color, width } = outputSettings(options);
  const asMarkdown = options.format === "markdown";
  const waterfall = renderTimeline(
    { results },
    {
      color: color && !asMarkdown,
      width,
    },
  );
  // Nothing can break out of an indented code block.
  return asMarkdown ? waterfall.replace(/^(?=.)/gm, "    ") : waterfall;
}

async function readDetail(run: Run, reference = run.runId): Promise<RunDetail> {
  refuseFix(run);
  const report = await run.readReport();
  if (!report) {
    throw new InputError(
      `Run ${run.runId} has not finished, so it has no report. Add --timeline to see how far it got; if it was interrupted, \`revtrace resume ${reference}\` finishes it.`,
    );
  }
  const results = await run.results();
  try {
    return runDetailOf(report, results);
  } catch {
    warn(
      `The diff or the discarded candidates of run ${run.runId} are damaged, so both are left out.`,
    );
    return { ...runDetailOf(report, []), results };
  }
}
