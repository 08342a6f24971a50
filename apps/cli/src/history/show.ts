import type { Run } from "@revtrace/artifact-store";
import { NoSuchRunError } from "@revtrace/artifact-store/internal";
import { InputError, type RunDetail, runDetailOf } from "@revtrace/core";
import { phrase } from "@revtrace/core/internal";
import type { ReportedFinding } from "@revtrace/engine";
import { isFix, refuseFix } from "@revtrace/engine/internal";
import {
  renderFinding,
  renderJson,
  renderReport,
  renderTimeline,
  timelineOf,
} from "@revtrace/report";
import { openEngine, type StateFlags } from "../engine.ts";
import type { Cli } from "../io.ts";
import { EXCHANGE_FORMATS, type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { chooseNextStep } from "../review/next-step.ts";
import { say, warn } from "../stderr.ts";

type ShowFlags = StateFlags & OutputOptions & { timeline?: boolean };

const FINDING_ID = /^[\da-f]{4,}(-\d+)?$/i;

/** A name that fits both a run and a finding is the run's. */
export async function show(cli: Cli, id: string | undefined, flags: ShowFlags): Promise<void> {
  const { history } = openEngine(cli, flags);
  await using runs = await history.open();
  const found = await runs.open(id).catch(async (error: unknown) => {
    if (!(error instanceof NoSuchRunError) || !id || !FINDING_ID.test(id)) throw error;
    if (await runs.history.latestWith(id.toLowerCase())) return history.finding(id);
    throw new InputError(phrase`${error.problem} No run reported a finding with that id either.`);
  });
  await ("finding" in found ? showFinding(cli, found, flags) : showRun(cli, found, id, flags));
}

async function showFinding(
  cli: Cli,
  { finding, runId }: ReportedFinding,
  flags: ShowFlags,
): Promise<void> {
  const { format, ...screen } = outputSettings(cli, flags);
  const ofRun = `For its whole run, use \`revtrace show ${runId}\`.`;
  if (flags.timeline) throw new InputError(`A finding has no timeline. ${ofRun}`);
  if (format !== "terminal" && format !== "markdown" && format !== "agent" && format !== "json") {
    throw new InputError(
      `A finding has no ${format} format. Use terminal, markdown, agent or json. ${ofRun}`,
    );
  }
  say(cli, `As run ${runId} reported it.`);
  await writeOutput(cli, await renderFinding(finding, format, screen), flags.output);
}

async function showRun(
  cli: Cli,
  run: Run,
  reference: string | undefined,
  flags: ShowFlags,
): Promise<void> {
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
  if (flags.timeline && settings.format !== "html") {
    return writeOutput(cli, await timelineText(cli, run, flags), flags.output);
  }
  const detail = await readDetail(cli, run, reference);
  // A run that was named by its folder may be another machine's, which no command here would find.
  const isOwn = detail.report.artifactPath === run.path;
  const next = isOwn && !flags.verbose ? chooseNextStep(detail.report, flags) : [];
  const shown = { ...settings, verbose: flags.verbose, next };
  await writeOutput(cli, await renderReport(detail, settings.format, shown), flags.output);
}

async function timelineText(cli: Cli, run: Run, flags: ShowFlags): Promise<string> {
  const report = isFix(run) ? undefined : await run.readReport();
  if (!isFix(run) && !report)
    warn(cli, `Run ${run.runId} has not finished; this is what it has done.`);
  const results = await run.results();
  if (flags.format === "json") return renderJson(timelineOf(results));
  const { color, width } = outputSettings(cli, flags);
  const asMarkdown = flags.format === "markdown";
  const waterfall = renderTimeline(
    { results, report },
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
      `Run ${run.runId} has not finished, so it has no report. Add --timeline to see how far it got; if it was interrupted, \`revtrace resume ${reference}\` finishes it, or lists its requests for the calling agent.`,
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
