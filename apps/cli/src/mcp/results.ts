// What the tools say. It is all text: some clients hide the text of a result that has data too.
import { InputError, wordError } from "@revtrace/core";
import type { AnswersNeeded, FixOutcome, ReviewOutcome } from "@revtrace/engine";
import { type NextStep, plainText, renderReport } from "@revtrace/report";
import { renderFixReport, renderPatch } from "@revtrace/report/internal";
import { maskSecrets } from "@revtrace/secrets";
import { decodeText } from "@revtrace/workspace/internal";
import { describeHelpers, describeOutlook } from "../answer/outlook.ts";
import { SETTING_NAMES } from "./setting-names.ts";

/** Clients cut a longer result short, some from about 10,000 tokens. */
const PAGE_CHARS = 32_000;
/** The rest if it fits, or else up to the end of a paragraph, of a line, or of the room. */
const PAGE = new RegExp(
  [
    `[^]{1,${PAGE_CHARS}}$`,
    `[^]{${PAGE_CHARS / 2},${PAGE_CHARS}}\\n\\n`,
    `[^]{1,${PAGE_CHARS}}\\n`,
    `[^]{1,${PAGE_CHARS}}`,
  ].join("|"),
  "gu",
);

const AFTER_FINDINGS: NextStep[] = [
  { command: "fix", purpose: "with apply fixes these findings, or edit the files yourself" },
  { command: "review", purpose: "checks the result" },
];

export function describeReview({ detail, report }: ReviewOutcome): Promise<string> {
  const next = report.findings.length > 0 ? AFTER_FINDINGS : [];
  return renderReport(detail, "agent", { next });
}

export function describeFix({ report, patch, applyError }: FixOutcome): string {
  const summary = renderFixReport(report, "agent");
  if (patch.length === 0) return summary;
  const text = decodeText(patch);
  // A patch has the files' own lines, and this one goes to a model.
  const shown = renderPatch(maskSecrets(text));
  const next = report.applied
    ? "next: call `review` again. Only a review can pass the change."
    : applyError
      ? describeError(applyError)
      : "next: call `fix` with `apply`, or edit the files yourself.";
  const caveat = shown === text ? "" : ", with secrets or hidden characters replaced";
  return `${summary}${next}\n\nThe patch${caveat}:\n${shown}`;
}

export function describeRequests(needed: AnswersNeeded): string {
  const { runId, requests } = needed;
  return [
    "verdict: none yet. You are the model, and Revtrace waits for your answers.",
    `run: ${runId}`,
    ...requests.map(({ id }) => `request: ${id}`),
    `progress: ${describeOutlook(needed)}`,
    [
      "next: call `read_request`, do what it says, and call `answer`.",
      ...describeHelpers(needed),
    ].join(" "),
  ].join("\n");
}

export function describeJob(id: string): string {
  return `verdict: none yet. The work goes on.\njob: ${id}\nnext: call \`wait\` with this job.`;
}

export function describeError(error: unknown): string {
  const message = plainText(wordError(error, SETTING_NAMES));
  return `error: ${error instanceof InputError ? "" : "Revtrace failed: "}${message}`;
}

export function describePage(text: string, page: number): string {
  const pages = text.match(PAGE);
  const [shown, count] = [pages?.[page - 1], pages?.length ?? 0];
  if (shown === undefined) throw new InputError(`The request's last page is ${count}.`);
  if (page === count) return shown;
  return `${shown}\n[Page ${page} of ${count}. Read on with page ${page + 1} before you answer.]`;
}
