import { join, sep } from "node:path";
import { openRunStore } from "@revtrace/artifact-store";
import {
  type Dismissal,
  type FileDiff,
  type Finding,
  InputError,
  type Report,
} from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";
import type { Context } from "../context.ts";
import { readLocalDismissals } from "../dismiss/load.ts";
import { RunRequest } from "../review/request.ts";
import { readStoredChange, refuseFix, resolveRunReference } from "../review/stored-run.ts";
import type { FixOptions } from "./options.ts";

/** The review whose findings are to be fixed. */
export interface Reviewed {
  folder: string;
  request: RunRequest;
  report: Report;
  /** Its change, with the secrets masked. */
  files: FileDiff[];
}

export async function openReviewed(
  context: Context,
  state: string,
  reference: string | undefined,
): Promise<Reviewed> {
  const run = await openRunStore(state, { onWarning: context.warn }).open(
    resolveRunReference(context, reference),
  );
  refuseFix(run);
  const { runId, path: folder } = run;
  // A run names the server that gets the user's key, and the commands that checks run.
  if (!folder?.startsWith(join(state, "runs", sep))) {
    throw new InputError(
      `Run ${runId} is not in the state folder, ${state}. If you trust it, copy it into the runs folder there.`,
    );
  }
  const request = RunRequest.safeParse(run.manifest.request).data;
  if (!request) {
    throw new InputError(
      `Run ${runId} is not a review that this version of Revtrace can read. Upgrade it, or review again.`,
    );
  }
  const report = await run.readReport();
  if (!report) {
    throw new InputError(
      `Run ${runId} has not finished. Finish it with \`revtrace resume ${runId}\`, or name another run.`,
    );
  }
  const files = await readStoredChange(run);
  if (!files) {
    throw new InputError(`Run ${runId} has no stored change. Review again, or name another run.`);
  }
  return { folder, request, report, files };
}

/** Unverified findings are taken only by name, and the fix then says why it leaves them. */
export function chooseFindings(
  { findings, runId }: Pick<Report, "findings" | "runId">,
  { ids, severity = "low" }: FixOptions,
): Finding[] {
  const named = ids?.map((id) => {
    const [only, ...others] = findings.filter((finding) => finding.id.startsWith(id));
    if (only && id !== "" && others.length === 0) return only;
    const problem = only ? "several findings whose ids start" : "no finding whose id starts";
    throw new InputError(
      `Run ${runId} has ${problem} with "${id}". \`revtrace show ${runId}\` lists them.`,
    );
  });
  return findings.filter(
    (finding) =>
      (named?.includes(finding) ?? finding.verdict === "verified") &&
      compareSeverity(finding.severity, severity) <= 0,
  );
}

/** A report lacks what was dismissed before its review, but not what was dismissed since. */
export async function dropDismissed(
  { say }: Context,
  findings: Finding[],
  root: string,
): Promise<Finding[]> {
  const dismissals = (await readLocalDismissals(root)) ?? [];
  const dismissed = findings.filter((finding) => dismissals.some((it) => isAbout(it, finding)));
  if (dismissed.length > 0)
    say(`Left out as dismissed: ${dismissed.map(({ id }) => id).join(", ")}.`);
  return findings.filter((finding) => !dismissed.includes(finding));
}

/** The id is not enough: a more severe finding, or one on identical code, can have the same one. */
function isAbout({ id, site, severity }: Dismissal, finding: Finding): boolean {
  return (
    id.startsWith(finding.id) &&
    (site === undefined || site === finding.site) &&
    compareSeverity(finding.severity, severity) >= 0
  );
}
