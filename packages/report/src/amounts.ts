import { formatNumber, type Spent } from "@revtrace/core/internal";

const UNKNOWN = "unknown";

/** Such as `840 ms`, `12.4 s` or `2 min 5 s`. */
export function formatDuration(ms: number | null): string {
  if (ms === null) return UNKNOWN;
  if (ms > 0 && ms < 0.5) return "<1 ms";
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${formatNumber(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** Such as `12,480`. */
export function formatTokens(tokens: number | null): string {
  return tokens === null ? UNKNOWN : formatNumber(tokens);
}

/** Such as `$0.0132` or `$1.50`. Only what was free is `$0`. */
export function formatCost(usd: number | null): string {
  if (usd === null) return UNKNOWN;
  if (usd === 0) return "$0";
  if (usd < 0.0001) return "<$0.0001";
  return `$${usd.toFixed(usd < 0.99995 ? 4 : 2)}`;
}

/** Tokens in, tokens out and cost. */
export function formatSpent({ inputTokens, outputTokens, costUsd }: Spent): string[] {
  return [formatTokens(inputTokens), formatTokens(outputTokens), formatCost(costUsd)];
}

/** Such as `63%`. Only none is `0%`, and only all is `100%`. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** The day of an ISO 8601 time, as it is written there. */
export function formatDay(time: string): string {
  return time.slice(0, "2026-01-31".length);
}

export function formatPeriod(from: string, to: string): string {
  return [...new Set([from, to].map(formatDay))].join(" to ");
}
