import type { FileCoverage } from "@revtrace/core";
import { formatCount, formatNumber } from "@revtrace/core/internal";
import { phrase } from "../text.ts";

type Coverage = FileCoverage["coverage"];

/** What a reader must not miss comes first. */
const ORDER: Coverage[] = ["failed", "skipped", "analyzed", "reused", "reviewed"];

export interface CoverageGroup {
  coverage: Coverage;
  total: number;
  /** The files to list, by their reason; the reason is empty where there is none. */
  listed: Map<string, FileCoverage[]>;
  unlisted: number;
}

/** No model read it, in this review or in one that was reused. */
export function isUnread({ coverage }: FileCoverage): boolean {
  return coverage !== "reviewed" && coverage !== "reused";
}

/** Lists every failed file, and up to `limit` files of each other kind. */
export function coverageGroups(files: FileCoverage[], limit = 10): CoverageGroup[] {
  return ORDER.map((coverage) => {
    const all = files.filter((file) => file.coverage === coverage);
    const shown = coverage === "failed" ? all : all.slice(0, limit);
    return {
      coverage,
      total: all.length,
      listed: Map.groupBy(shown, (file) => phrase(file.reason ?? "")),
      unlisted: all.length - shown.length,
    };
  }).filter(({ total }) => total > 0);
}

/** Such as `12 files: 1 failed, 11 reviewed`. */
export function coverageSummary(files: FileCoverage[]): string {
  if (files.length === 0) return "No files";
  const kinds = coverageGroups(files).map(
    ({ coverage, total }) => `${formatNumber(total)} ${coverage}`,
  );
  return `${formatCount(files.length, "file")}: ${kinds.join(", ")}`;
}

export function fileName({
  path,
  previousPath,
}: {
  path: string;
  previousPath?: string | null;
}): string {
  return phrase(previousPath ? `${previousPath} → ${path}` : path);
}

export function unlistedNote(group: Pick<CoverageGroup, "coverage" | "unlisted">): string {
  return `… and ${formatCount(group.unlisted, `more ${group.coverage} file`)}`;
}
