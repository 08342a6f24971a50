import type { Defect } from "@revtrace/core";

const SUMMARY = "A stand-in answered in place of a model, so nothing here was reviewed.";

const PLACEHOLDER: Defect = {
  severity: "low",
  category: "maintainability",
  title: "Stand-in finding, not a real defect",
  explanation:
    "The mock provider marks the first added line it is shown, so that every stage has something to work on. No model read this code.",
  suggestion: null,
  pattern: "stand_in",
};

const FILE_HEADING = /^File ("(?:[^"\\]|\\.)*") \(/;
const ADDED_LINE = /^ *(\d+) \+(.*)$/s;
const CANDIDATE_HEADING = /^Candidate (\d+):/;

function firstAddedLine(lines: string[]): object | undefined {
  let quotedPath: string | undefined;
  for (const line of lines) {
    quotedPath = FILE_HEADING.exec(line)?.[1] ?? quotedPath;
    const [, number, evidence] = ADDED_LINE.exec(line) ?? [];
    if (quotedPath && evidence?.trim()) {
      return { path: JSON.parse(quotedPath), line: Number(number), evidence };
    }
  }
  return undefined;
}

function acceptAll(lines: string[]): object[] {
  const numbers = new Set(lines.flatMap((line) => CANDIDATE_HEADING.exec(line)?.[1] ?? []));
  return Array.from(numbers, (number) => ({
    index: Number(number),
    accepted: true,
    reason: "The stand-in accepts every candidate.",
    severity: PLACEHOLDER.severity,
  }));
}

export function standInReply(replyName: string | undefined, prompt: string): object {
  const lines = prompt.split("\n");
  switch (replyName) {
    case "verifier":
      return { verdicts: acceptAll(lines), needsRetry: false, feedback: "" };
    case "summary":
      return { summary: SUMMARY };
    case "skeleton":
      return { matches: false, summary: SUMMARY, findings: [] };
    default: {
      const place = firstAddedLine(lines);
      return { summary: SUMMARY, findings: place ? [{ ...place, ...PLACEHOLDER }] : [] };
    }
  }
}
