import {
  type Finding,
  InputError,
  type LineEdit,
  listPlaces,
  Report,
  type RunArtifacts,
  type Scratch,
} from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { readableWorkspace } from "../context/readable-workspace.ts";
import { isStillBroken } from "../findings/checks/findings.ts";
import { findAnswer } from "../findings/replies.ts";
import { givesAdvice } from "../lenses/advice.ts";
import { createReviewGraph } from "../review/graph.ts";
import { type ActiveRun, type Services, type StageBody, startState } from "../review/run.ts";
import { isWaiting } from "../review/waiting.ts";
import { RunLog } from "../runtime/logs/run-log.ts";
import type { Rules } from "../shared/rules.ts";
import { findSpan, lineAfter, overlaps } from "./edits.ts";
import { readLines, readShownFile } from "./group.ts";
import { CONFIRMER_INSTRUCTIONS, ConfirmerReply, confirmerMessage, findRoom } from "./prompts.ts";
import type { FixTools, Settled, Trial } from "./state.ts";

const OUTCOMES = { gone: "resolved", reduced: "partly_resolved", remains: "left" } as const;
const ANALYZER_IS_CONTENT = "The analyzer that found it accepts the new lines. No model was asked.";
const KEPT_ANYWAY = "It remains, though its edit is kept with the file's other fixes.";
/** Starts the name of each stage of a fix's review, which goes on with the trial's number. */
export const REVIEW_PREFIX = "review_";

function listEditedPaths(edits: readonly LineEdit[]): Set<string> {
  return new Set(edits.map(({ path }) => path));
}

/** Errors are counted, since a grammar may not know all that was in the file already. */
export function parseStage({ scratch, syntaxCheck }: FixTools): StageBody<Trial> {
  return async ({ edits }) => {
    const draft = await scratch.draft(edits).catch((error: unknown) => {
      if (error instanceof InputError) return error;
      throw error;
    });
    if (draft instanceof InputError) return { objection: `can't be written. ${draft.message}` };
    const warnings: string[] = [];
    for (const path of listEditedPaths(edits)) {
      const errorsAt = async (revision: "base" | "head"): Promise<number | null> =>
        (await syntaxCheck?.(path, (await draft.workspace.readFile(path, revision)) ?? "")) ?? null;
      const before = await errorsAt("base");
      if (before === null) warnings.push(`No parser reads ${path}, so its syntax was not checked.`);
      else if (((await errorsAt("head")) ?? Infinity) > before) {
        return { objection: `leaves a syntax error in ${path}.` };
      }
    }
    return { warnings };
  };
}

/** Reviews the edits as a change of their own, with the fix's models and so on its budget. */
export function reviewStage({ scratch }: FixTools, team: Rules): StageBody<Trial> {
  const rules: Rules = {
    ...team,
    // A fix must add no defect, even one too minor for the team's reports.
    config: { ...team.config, minSeverity: "low" },
    // Advice fails no review, so it can't be an objection to a fix.
    lenses: team.lenses.filter(({ name }) => !givesAdvice(name, team)),
  };
  const graph = createReviewGraph(rules);
  return async ({ edits, unit, attempts }, fix) => {
    const draft = await scratch.draft(edits);
    const diff = await maskedByFile(draft.diff, listEditedPaths(edits), scratch);
    const services: Services = {
      ...fix.services,
      rules,
      workspace: readableWorkspace(draft.workspace, rules),
    };
    const runLog = new RunLog(prefixStages(fix.run.runLog, `${REVIEW_PREFIX}${unit.index}_`));
    const purpose = fix.run.relay && describePurpose(attempts);
    const run: ActiveRun = { ...fix.run, change: { diff, ...purpose }, runLog };

    const state = await graph.invoke(startState(run), {
      context: { services, run },
      signal: run.signal,
    });
    if (isWaiting(state)) return { failures: state.failures };
    const report = Report.parse(state.finalReport);
    const verified = report.findings
      .flatMap(listPlaces)
      .filter(({ verdict }) => verdict === "verified");
    const [worst, ...others] = verified.filter(({ origin }) => origin === "introduced");
    if (worst) {
      const more = others.length > 0 ? ` (and ${formatCount(others.length, "other")})` : "";
      const { severity, path, line, title, explanation } = worst;
      return {
        objection: `brings a new ${severity} finding${more} at ${path}:${line}: ${title.replace(/\.$/, "")}. ${explanation}`,
      };
    }
    if (report.status !== "success") throw new Error(report.reasons.join(" "));
    return { standing: verified };
  };
}

/** The calling agent knows the branch, and would take the edits for a part of it. */
function describePurpose(attempts: Trial["attempts"]): { title: string; description: string } {
  const lines = attempts.map(
    ({ finding: { id, path, line, title } }) => `Meant to fix ${id}, at ${path}:${line}: ${title}`,
  );
  return { title: "Edits that `revtrace fix` proposes", description: lines.join("\n") };
}

/** A hunk can show too little of a secret, such as the middle of a key, for it to be known as one. */
async function maskedByFile(diff: string, paths: Set<string>, scratch: Scratch): Promise<string> {
  const masks = new Map<string, string>();
  for (const path of paths) {
    const lines = await readLines(scratch, path);
    for (const [at, masked] of maskSecrets(lines.join("\n"), { path }).split("\n").entries()) {
      if (masked !== (lines[at] ?? "")) masks.set(lines[at] ?? "", masked);
    }
  }
  // Git heads a hunk with the start of an earlier line, which may be one of a key's.
  const startsMaskedLine = (start: string): boolean =>
    [...masks.keys()].some((line) => line.startsWith(start));
  return diff
    .replace(/(?<=\n[ +-])[^\r\n]+/g, (line) => masks.get(line) ?? line)
    .replace(/(\n@@ [-+\d, ]+ @@) ([^\r\n]+)/g, (whole, bare, heading) =>
      startsMaskedLine(heading) ? bare : whole,
    );
}

function prefixStages(runLog: RunLog, prefix: string): RunArtifacts {
  return {
    runId: runLog.runId,
    path: runLog.path,
    write: (result) => runLog.write({ ...result, stage: prefix + result.stage }),
    read: async () => undefined,
  };
}

/** Asks whether each defect is gone, in a context that has not seen the editor's reasons. */
export function confirmStage({ scratch }: FixTools): StageBody<Trial> {
  return async ({ attempts, edits, standing, checks }, { run, ask }) => {
    if (!run.models) {
      const resolved = { outcome: "resolved", reason: ANALYZER_IS_CONTENT } as const;
      return {
        settled: attempts.map(({ finding: { id }, editedBy }) => ({ id, editedBy, ...resolved })),
      };
    }
    const findings = attempts.map(({ finding }) => finding);
    const file = await readShownFile(scratch, findings, run);
    const findGap = ({ verdicts }: ConfirmerReply): string | undefined => {
      const at = findings.findIndex((_, index) => !findAnswer(verdicts, index));
      return at < 0 ? undefined : `it had no single verdict for finding ${at + 1}`;
    };
    const reply = await ask({
      name: "confirmer",
      instructions: CONFIRMER_INSTRUCTIONS,
      message: confirmerMessage(file, findings, edits, findRoom(run)),
      reply: ConfirmerReply,
      findGap,
    });

    const judged = attempts.map(({ finding, editedBy }, at): Settled => {
      const verdict = findAnswer(reply.verdicts, at);
      if (!verdict) throw new Error(`The model's reply fell short: ${findGap(reply)}.`);
      if (isStillBroken(finding, checks)) {
        const reason = `The check ${finding.source} still fails.`;
        return { id: finding.id, editedBy, outcome: "left", reason };
      }
      const again = verdict.defect === "gone" && foundAgain(finding, edits, standing);
      const outcome = OUTCOMES[again ? "remains" : verdict.defect];
      const reason = again
        ? `The review of the edit found it again: ${again.title}`
        : verdict.reason;
      return { id: finding.id, editedBy, outcome, reason };
    });
    if (judged.every(({ outcome }) => outcome === "left")) {
      return { objection: `doesn't remove the defect. ${judged[0]?.reason}` };
    }
    return {
      settled: judged.map((it) =>
        it.outcome === "left" ? { ...it, reason: `${KEPT_ANYWAY} ${it.reason}` } : it,
      ),
    };
  };
}

/** The same kind of defect, verified on the lines that took the place of the finding's. */
function foundAgain(
  finding: Finding,
  edits: readonly LineEdit[],
  standing: readonly Finding[],
): Finding | undefined {
  const { line, endLine } = findSpan(finding);
  const now = { line: lineAfter(line, edits), endLine: lineAfter(endLine + 1, edits) - 1 };
  return standing.find(
    (it) => it.side === "new" && it.pattern === finding.pattern && overlaps(it, now),
  );
}
