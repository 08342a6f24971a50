import type { Location } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { formatCost } from "@revtrace/report";
import { formatDay, formatShare, type Meter, type Tone } from "@revtrace/report/internal";
import { NOTHING } from "../../render/wording.ts";
import type { Backtest, BacktestScore, Rate, ReplayedChange, ShippedBug } from "../result.ts";

export type Scored = Backtest["configurations"][number];
type Cost = BacktestScore["costPerChange"];

/** What the reader's app calls the settings that a report speaks of. */
export type Names = Record<"failOn" | "since" | "last", string>;

const SHORT_HASH = 8;

export function formatRate({ count, of }: Rate): string {
  return of === 0 ? NOTHING : `${count} of ${of}`;
}

/** Such as `63% (31–86%)`. */
export function formatEstimate({ share, interval }: Rate): string {
  if (share === null || !interval) return "";
  const [low, high] = interval;
  return `${formatShare(share)} (${formatShare(low).slice(0, -1)}–${formatShare(high)})`;
}

export function toMeter(rate: Rate, tone: Tone): Meter {
  const { share, interval } = rate;
  return { text: formatRate(rate), detail: formatEstimate(rate), share, interval, tone };
}

/** With nothing to divide by there is no cost, which is not the same as an unknown one. */
export function formatAverage({ usd }: Cost, over: number): string {
  return over === 0 ? NOTHING : formatCost(usd);
}

export function formatCostRange({ interval }: Cost): string {
  return interval?.map(formatCost).join(" to ") ?? "";
}

export function formatDays(days: number | null): string {
  if (days === null) return NOTHING;
  return days < 1 ? "under a day" : formatCount(Math.round(days), "day");
}

export function formatCommit(hash: string): string {
  return hash.slice(0, SHORT_HASH);
}

/** A change or a fix, by its pull request, its commit and its day. */
export function listReferences(pr: number | null, commit: string, date: string): string[] {
  return [...(pr === null ? [] : [`#${pr}`]), formatCommit(commit), formatDay(date)];
}

export function toPlace({ path, startLine, endLine }: ShippedBug["label"]): Location {
  return { path, side: "new", line: startLine, endLine };
}

export function nameChange({ pr, head, subject }: ReplayedChange): string {
  return `${subject} (${pr === null ? formatCommit(head) : `#${pr}`})`;
}

/** `name: text` where two configurations must be told apart. */
export function prefixName({ configurations }: Backtest, at: number, text: string): string {
  return configurations.length > 1 ? `${configurations[at]?.name}: ${text}` : text;
}
