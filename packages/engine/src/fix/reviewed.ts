import {
  type Dismissal,
  type FileDiff,
  type Finding,
  InputError,
  type Report,
} from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";
import { readLocalDismissals } from "../dismiss/load.ts";
import { type RunRequest, readTrustedRequest } from "../review/request.ts";
import { openRunsIn, readStoredChange, resolveRunReference } from "../review/stored-run.ts";
import type { Setup } from "../setup.ts";
import type { EngineFixOptions } from "./options.ts";

/** The review whose findings are to be fixed. */
export interface Reviewed {
  folder: string;
  request: RunRequest;
  report: Report;
  /** Its change, with the secrets masked. */
  files: FileDiff[];
}

export async function openReviewed(
  setup: Setup,
  state: string,
  reference: string | undefined,
): Promise<Reviewed> {
  const run = await openRunsIn(setup, state).open(resolveRunReference(setup, reference));
  const request = readTrustedRequest(run, state);
  const { runId, path: folder } = run;
  const report = await run.readReport();
  if (!report) {
    throw new InputError(
      `Run ${runId} has not finished. Finish it with \`revtrace resume ${runId}\`, or name another run.`,
    );
  }
  const files = await readStoredChange(run);
  if (!files || !folder) {
    throw new InputError(`Run ${runId} has no stored change. Review again, or name another run.`);
  }
  return { folder, request, report, files };
}

/** Unverified findings are taken only by name, and the fix then says why it leaves them. */
export function chooseFindings(
  { findings, runId }: Pick<Report, "findings" | "runId">,
  { ids, severity = "low" }: EngineFixOptions,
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
  { say }: Setup,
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
