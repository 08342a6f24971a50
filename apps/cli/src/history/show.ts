import type { Run } from "@revtrace/artifact-store";
import { InputError, type RunDetail, runDetailOf } from "@revtrace/core";
import { isFix, refuseFix } from "@revtrace/engine/internal";
import { renderJson, renderReport, renderTimeline, timelineOf } from "@revtrace/report";
import { openEngine, type StateFlags } from "../engine.ts";
import type { Cli } from "../io.ts";
import { EXCHANGE_FORMATS, type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { say, warn } from "../stderr.ts";

type ShowFlags = StateFlags & OutputOptions & { timeline?: boolean };

export async function showRun(
  cli: Cli,
  reference: string | undefined,
  flags: ShowFlags,
): Promise<void> {
  await using runs = await openEngine(cli, flags).history.open();
  const run = await runs.open(reference);
  if (run.path === null) {
    const elsewhere = `Run ${run.runId} ran on another machine, and the team's database has only its report.`;
    const cure = "give `revtrace show` the run's folder, which a workflow uploads as an artifact";
    if (flags.timeline) throw new InputError(`${elsewhere} For its timeline, ${cure}.`);
    say(cli, `${elsewhere} For its diff and stages, ${cure}.`);
  }
  const settings = outputSettings(cli, flags);
  if (flags.timeline && EXCHANGE_FORMATS.includes(settings.format)) {
    throw new InputError(
      `--timeline has no ${settings.format} format. Use terminal, markdown, json or html.`,
    );
  }
  // The run page has the waterfall already.
  const text =
    flags.timeline && settings.format !== "html"
      ? await timelineText(cli, run, flags)
      : await renderReport(await readDetail(cli, run, reference), settings.format, settings);
  await writeOutput(cli, text, flags.output);
}

async function timelineText(cli: Cli, run: Run, flags: ShowFlags): Promise<string> {
  if (!isFix(run) && !(await run.readReport()))
    warn(cli, `Run ${run.runId} has not finished; this is what it has done.`);
  const results = await run.results();
  if (flags.format === "json") return renderJson(timelineOf(results));
  const { color, width } = outputSettings(cli, flags);
  const asMarkdown = flags.format === "markdown";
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

async function readDetail(cli: Cli, run: Run, reference = run.runId): Promise<RunDetail> {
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
      cli,
      `The diff or the discarded candidates of run ${run.runId} are damaged, so both are left out.`,
    );
    return { ...runDetailOf(report, []), results };
  }
}
