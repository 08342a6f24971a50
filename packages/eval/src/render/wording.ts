import type { Usage } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { formatCost, formatDuration, formatTokens } from "@revtrace/report";
import type { Configuration, Trial } from "../result.ts";

export const NOTHING = "–";

export const UNSCORED: Record<Exclude<Trial["status"], "scored">, string> = {
  review_failed: "review failed",
  judge_failed: "judge failed",
  not_run: "not run",
};

export function percent(share: number | null): string {
  return share === null ? NOTHING : `${(share * 100).toFixed(1)}%`;
}

export function formatTotalTokens({ inputTokens, outputTokens }: Usage): string {
  return formatTokens(
    inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens,
  );
}

export function describeUsage(usage: Usage): string {
  return `${formatCount(usage.calls, "call")}, tokens ${formatTotalTokens(usage)}, cost ${formatCost(usage.costUsd)}`;
}

export function describeModel(model: Configuration["model"]): string {
  return typeof model === "object" ? `${model.id} (${model.provider})` : "the analyzers alone";
}

export function describeConfiguration(configuration: Configuration): string {
  const { name, model, stageModels, settings, configFile } = configuration;
  const parts = [
    describeModel(model),
    ...Object.entries(stageModels).map(([stage, each]) => `${stage} by ${describeModel(each)}`),
    ...(typeof model === "object" ? [`effort ${settings.effort}`] : []),
    ...(configFile === null ? [] : [`config ${configFile}`]),
  ];
  return `${name}: ${parts.join(", ")}`;
}

export function hitsIn({ findings }: Trial): number {
  return findings.filter(({ grade }) => grade?.outcome === "hit").length;
}

export function describeTrial(trial: Trial, labels: number): string {
  const { status, reasons, findings, latencyMs } = trial;
  if (status !== "scored") return `${UNSCORED[status]}. ${reasons.join(" ")}`;
  const hits = hitsIn(trial);
  const found = labels === 0 ? "no labels" : `found ${hits} of ${formatCount(labels, "label")}`;
  return `${found}, ${formatCount(findings.length - hits, "other finding")}, ${formatDuration(latencyMs)}`;
}
