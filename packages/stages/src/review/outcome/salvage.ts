import type { FileCoverage, Report, ReviewState } from "@revtrace/core";
import { buildReport } from "../nodes/report.ts";
import { synthesiseStage } from "../nodes/synthesise.ts";
import { validateStage } from "../nodes/validate.ts";
import type { Resources, StageTools } from "../run.ts";
import { toFailure } from "../run.ts";
import { writeHeadline } from "./headline.ts";

const STOPPED = "The review stopped before this.";

/** The report of a review that an error ended: all that it had spent and found by then. */
export async function salvageReport(
  last: ReviewState,
  { services, run }: Resources,
): Promise<Report> {
  // The repository, the cache or the model may be what failed, so none of them is used.
  const tools: StageTools = {
    services: { ...services, workspace: undefined },
    run: { ...run, cache: undefined },
    ask: () => Promise.reject(new Error(STOPPED)),
    fail: (error) => toFailure(error, { stage: "validate", unit: null, round: 0 }, run),
  };
  const joined = last.outcome
    ? last
    : { ...last, ...(await synthesiseStage(last, tools)), coverage: failUnsent(last) };
  const verdict = await validateStage({ ...joined, failures: last.failures }, tools);
  const state = { ...joined, ...verdict, warnings: [...last.warnings, ...joined.warnings] };
  if (last.outcome || last.unitResults.length + last.reused.length > 0)
    return buildReport(state, run);
  const status = "reviewer_failed";
  return { ...buildReport(state, run), status, headline: writeHeadline(status, state) };
}

function failUnsent({ coverage, units }: ReviewState): FileCoverage[] {
  const sent = new Set(units.flatMap(({ parts }) => parts.map(({ path }) => path)));
  return coverage.map((file) =>
    file.coverage === "reviewed" && !sent.has(file.path)
      ? { ...file, coverage: "failed", reason: STOPPED }
      : file,
  );
}
