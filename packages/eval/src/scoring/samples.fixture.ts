import type { Label } from "../cases/labels.ts";
import type { Grade, Trial } from "../result.ts";

export function labelAt(startLine: number, fields: Partial<Label> = {}): Label {
  return {
    path: "a.py",
    startLine,
    endLine: startLine,
    category: "correctness",
    comment: "It is wrong.",
    contextNeeded: null,
    ...fields,
  };
}

export function findingAt(
  line: number,
  fields: Partial<Trial["findings"][number]> = {},
): Trial["findings"][number] {
  return {
    id: String(line),
    path: "a.py",
    line,
    endLine: line,
    side: "new",
    severity: "high",
    category: "correctness",
    title: "A defect",
    explanation: "It is wrong.",
    suggestion: null,
    pattern: "defect",
    evidence: "",
    source: "logic",
    origin: "introduced",
    verdict: "verified",
    grade: null,
    judged: [],
    ...fields,
  };
}

export function grade(outcome: Grade["outcome"], label: number | null = null): Grade {
  return { outcome, label, contested: false };
}

export function trialOf(findings: Trial["findings"], fields: Partial<Trial> = {}): Trial {
  return {
    status: "scored",
    reasons: [],
    warnings: [],
    findings,
    usage: { calls: 2, inputTokens: 100, outputTokens: 10, cachedTokens: 0, costUsd: 0.25 },
    latencyMs: 1000,
    ...fields,
  };
}
