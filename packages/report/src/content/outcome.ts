import type { Finding, Location, Report, Status } from "@revtrace/core";
import { compareSeverity, formatCount, formatList } from "@revtrace/core/internal";
import { formatCost, formatTokens } from "../amounts.ts";
import { phrase } from "../text.ts";

export interface Outcome {
  label: string;
  tone: "good" | "bad" | "incomplete";
}

const OUTCOMES: Record<Status, Outcome> = {
  success: { label: "Not passed", tone: "bad" },
  partial: { label: "Partial review", tone: "incomplete" },
  reviewer_failed: { label: "Reviewer failed", tone: "bad" },
  verifier_failed: { label: "Verifier failed", tone: "bad" },
  input_error: { label: "Input error", tone: "bad" },
};

export function describeOutcome({ status, passed }: Report): Outcome {
  return status === "success" && passed ? { label: "Passed", tone: "good" } : OUTCOMES[status];
}

export function modelName(model: Report["model"]): string {
  return model ? phrase(`${model.provider}/${model.id}`) : "none";
}

/** What identifies the run, as names and values. */
export function listRunFacts(report: Report): [name: string, value: string][] {
  return [
    ["status", report.status],
    ["model", modelName(report.model)],
    ...listOtherReaders(report),
    ["run", phrase(report.runId)],
  ];
}

/** What each model but the main one did. */
function listOtherReaders({ model, readers = [] }: Report): [name: string, value: string][] {
  return readers
    .filter((reader) => reader.fallback || modelName(reader) !== modelName(model))
    .map(({ fallback, stages, files, ...reader }) => {
      const work = [stages.join(", "), ...(files.length > 0 ? [formatList(files)] : [])];
      return [fallback ? "fallback" : "and", `${modelName(reader)} (${phrase(work.join(": "))})`];
    });
}

/** For the short formats, which name only the main model otherwise. */
export function readersNote(report: Report): string | null {
  const others = listOtherReaders(report).map((reader) => reader.join(" "));
  return others.length > 0 ? `Read by ${[modelName(report.model), ...others].join(", ")}.` : null;
}

/** Most severe first, and otherwise in the report's order. */
export function selectFindings(report: Report, origin: Finding["origin"]): Finding[] {
  return report.findings
    .filter((finding) => finding.origin === origin)
    .sort((a, b) => compareSeverity(a.severity, b.severity));
}

/** The change's own findings, and then those that were there before. */
export function rankFindings(report: Report): Finding[] {
  return [...selectFindings(report, "introduced"), ...selectFindings(report, "pre_existing")];
}

/** Such as `src/a.ts:12-14`, which terminals and editors can open. */
export function formatLocation({ path, line, endLine }: Location): string {
  return `${phrase(path)}:${line}${endLine > line ? `-${endLine}` : ""}`;
}

/** Such as `line 12` or `lines 12-14`. */
export function formatLines({ line, endLine }: Location): string {
  return endLine > line ? `lines ${line}-${endLine}` : `line ${line}`;
}

export function listTags({ side, category, pattern, source }: Finding): string[] {
  const tags = [side === "old" ? "deleted code" : "", category, pattern, source].map(phrase);
  return [...new Set(tags)].filter(Boolean);
}

export const PRE_EXISTING_NOTE = "These were there before this change, and do not fail it.";

export function discardedNote({ discarded: { rejected, ungrounded } }: Report): string | null {
  if (rejected + ungrounded === 0) return null;
  const kinds = [
    rejected > 0 && `${rejected} rejected by the verifier`,
    ungrounded > 0 && `${ungrounded} ungrounded (the quoted code is not in the diff)`,
  ];
  return `${formatCount(rejected + ungrounded, "candidate")} dropped: ${kinds.filter(Boolean).join(", ")}.`;
}

function describeSaving({ inputTokens, outputTokens, costUsd }: Report["saved"]): string {
  const known = [
    inputTokens !== null && `${formatTokens(inputTokens)} input tokens`,
    outputTokens !== null && `${formatTokens(outputTokens)} output tokens`,
    costUsd !== null && formatCost(costUsd),
  ].filter((amount) => amount !== false);
  if (known.length === 0) return "an unknown amount";
  return known.join(", ").replace(/, (?!.*, )/, " and ");
}

export function reuseNote({ etrace, saved }: Report): string | null {
  const sentences = [
    etrace.reused > 0 &&
      `Reused the earlier review of ${formatCount(etrace.reused, "file")}, saving ${describeSaving(saved)}.`,
    etrace.skeleton > 0 &&
      `Confirmed ${formatCount(etrace.skeleton, "file")} against a similar review.`,
    etrace.adapt > 0 && `Adapted past findings for ${formatCount(etrace.adapt, "file")}.`,
    etrace.pattern > 0 && `Checked ${formatCount(etrace.pattern, "file")} for past bug patterns.`,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}
