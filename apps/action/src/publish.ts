import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as core from "@actions/core";
import { type Finding, type RunDetail, Severity } from "@revtrace/core";
import { renderReport } from "@revtrace/report";
import { markdownText } from "@revtrace/report/internal";
import { type Message, planAnnotations } from "./annotations.ts";
import type { Skip } from "./event.ts";
import { fitJobSummary } from "./job-summary.ts";
import type { Outcome, Reviewed } from "./review.ts";

const REPORTS = [
  { format: "json", file: "report.json" },
  { format: "markdown", file: "report.md" },
  { format: "html", file: "report.html" },
  { format: "sarif", file: "report.sarif" },
] as const;

export async function publishRefusal(why: string): Promise<void> {
  annotate([{ level: "error", text: why }], []);
  await writeSummary(`> [!CAUTION]\n> ${markdownText(why)}\n\n`);
}

export async function publishSkip({ why }: Skip): Promise<void> {
  setOutputs({ status: "skipped", passed: false, ...countFindings([]), "state-changed": false });
  annotate([{ level: "notice", text: `Nothing was reviewed. ${why}` }], []);
  await writeSummary(`# Revtrace: Skipped\n\nNothing was reviewed. ${markdownText(why)}\n`);
}

export async function publishReview(
  { detail, posting, stateChanged, refusal }: Outcome & Reviewed,
  told: Message[],
  folder: string,
): Promise<void> {
  const { report } = detail;
  const warnings = [...(posting?.warnings ?? []), ...report.warnings];
  const verdict = [report.headline, ...report.reasons].join(" ");
  if (report.passed) core.info(report.headline);
  annotate(
    [
      ...(report.passed ? [] : [{ level: "error" as const, text: verdict }]),
      ...told,
      ...warnings.map((text) => ({ level: "warning" as const, text })),
    ],
    posting?.outcome === "posted" ? [] : report.findings,
  );
  setOutputs({
    status: report.status,
    passed: report.passed && !refusal,
    ...countFindings(report.findings),
    "cost-usd": report.usage.costUsd,
    "summary-url": posting?.summaryUrl,
    "run-folder": report.artifactPath,
    "state-changed": stateChanged,
  });
  await writeSummary(fitJobSummary(await renderReport(detail, "markdown")));
  await writeReports(detail, join(folder, "reports"));
}

function countFindings(findings: readonly Finding[]): Record<string, number> {
  const introduced = findings.filter(({ origin }) => origin === "introduced");
  const counts = Severity.options.map((severity) => [
    severity,
    introduced.filter((finding) => finding.severity === severity).length,
  ]);
  return { findings: introduced.length, ...Object.fromEntries(counts) };
}

async function writeReports(detail: RunDetail, folder: string): Promise<void> {
  await mkdir(folder);
  for (const { format, file } of REPORTS) {
    await writeFile(join(folder, file), await renderReport(detail, format));
    core.setOutput(`report-${format}`, join(folder, file));
  }
  core.setOutput("report-folder", folder);
}

function annotate(messages: Message[], findings: readonly Finding[]): void {
  const commands = { error: core.error, warning: core.warning, notice: core.notice };
  for (const { level, text, place } of planAnnotations(messages, findings)) {
    if (level === "info") core.info(text);
    else commands[level](text, place);
  }
}

function setOutputs(outputs: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
}

async function writeSummary(markdown: string): Promise<void> {
  await core.summary.addRaw(markdown).write();
}
