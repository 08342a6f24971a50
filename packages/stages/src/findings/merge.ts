import { compareSeverity, type Finding } from "@revtrace/core";

/**
 * Merges findings that say the same thing, and ranks the rest. No finding is lost: two different
 * bugs that share an id become one finding that explains both.
 */
export function mergeAndRank(findings: readonly Finding[]): Finding[] {
  const kept = new Map<string, Finding>();
  const linesTaken = new Set<string>();
  // The finding that stands for its duplicates is the verified, introduced and most severe one.
  const byStanding = findings.toSorted(
    (a, b) => standingOf(a) - standingOf(b) || compareSeverity(a.severity, b.severity),
  );
  for (const finding of byStanding) {
    const keys = lineKeysOf(finding);
    if (keys.some((key) => linesTaken.has(key))) continue;
    for (const key of keys) linesTaken.add(key);
    const twin = kept.get(finding.id);
    kept.set(finding.id, twin ? joined(twin, finding) : finding);
  }
  return [...kept.values()].sort(
    (a, b) =>
      compareSeverity(a.severity, b.severity) ||
      a.path.localeCompare(b.path, "en") ||
      a.line - b.line,
  );
}

/** Whether two findings are the same kind of bug on some of the same lines. */
export function isRepeat(a: Finding, b: Finding): boolean {
  const keys = new Set(lineKeysOf(a));
  return lineKeysOf(b).some((key) => keys.has(key));
}

function lineKeysOf({ path, side, pattern, line, endLine }: Finding): string[] {
  return Array.from({ length: endLine - line + 1 }, (_, at) =>
    [path, side, pattern, line + at].join("\0"),
  );
}

function joined(first: Finding, second: Finding): Finding {
  if (first.explanation === second.explanation) return first;
  const label = second.verdict === first.verdict ? "Also" : "Also, unverified";
  const explanation = `${first.explanation}\n\n${label}: ${second.title}. ${second.explanation}`;
  return { ...first, explanation };
}

function standingOf({ verdict, origin }: Finding): number {
  return (verdict === "verified" ? 0 : 2) + (origin === "introduced" ? 0 : 1);
}
