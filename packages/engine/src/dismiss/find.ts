import type { RunStore } from "@revtrace/artifact-store";
import { type Finding, InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";

const SHORTEST_START = 4;
const IDS_SHOWN = 5;

/** The whole id that `start` names, if any. */
export function idStartingWith(start: string, ids: readonly string[]): string | undefined {
  const typed = start.trim().toLowerCase();
  const whole = ids.find((id) => id.toLowerCase() === typed);
  if (whole !== undefined) return whole;
  if (typed.length < SHORTEST_START) {
    throw new InputError(
      `"${start}" is too short. Give ${SHORTEST_START} or more characters of the id.`,
    );
  }
  const matches = [...new Set(ids.filter((id) => id.toLowerCase().startsWith(typed)))];
  if (matches.length <= 1) return matches[0];
  throw new InputError(
    `"${start}" starts ${matches.length} ids: ${matches.slice(0, IDS_SHOWN).join(", ")}. Give more of the one that you mean.`,
  );
}

export interface ReportedFinding {
  finding: Finding;
  /** The run that reported it. */
  runId: string;
}

/** As the named run reported it, or else the latest run that reported it. */
export async function findFinding(
  start: string,
  runs: RunStore,
  named?: string,
): Promise<ReportedFinding> {
  const reference = named ?? (await runs.history.latestWith(start.trim().toLowerCase()));
  const report =
    reference === undefined ? undefined : await (await runs.open(reference)).readReport();
  const findings = report?.findings ?? [];
  const id = idStartingWith(
    start,
    findings.map((finding) => finding.id),
  );
  const finding = findings.find((candidate) => candidate.id === id);
  if (report && finding) return { finding, runId: report.runId };
  throw new InputError(
    named === undefined
      ? phrase`No run here reported a finding "${start}". \`revtrace show\` prints the latest run's ids. For a finding from CI, review the branch here, or give ${setting.run} the run's downloaded folder.`
      : `Run ${named} reported no finding "${start}". \`revtrace show ${named}\` prints its ids.`,
  );
}
