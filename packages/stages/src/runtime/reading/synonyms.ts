// The other words that models use. One that could mean a graver or a milder thing is listed under
// the graver, or not at all.

/** Each of our words, with its synonyms in lowercase and without separators. */
export type Synonyms = Record<string, string>;

export const KEYS: Synonyms = {
  summary: "overview changesummary",
  findings: "issues defects bugs problems",
  verdicts: "results judgments judgements decisions",
  path: "file filepath filename",
  line: "linenumber lineno startline linestart lines linerange",
  evidence: "quote snippet codesnippet",
  alsoAt: "otherlocations otherplaces",
  title: "headline summary issue",
  explanation: "description details detail message reason rationale body",
  category: "type kind",
  severity: "level priority",
  pattern: "tag",
  // Not `fix` or `recommendation`: they hold prose, and a suggestion is applied as code.
  suggestion: "replacement suggestedcode",
  index: "candidate candidateindex candidatenumber finding pair number id",
  reason: "reasoning rationale explanation justification",
  accepted: "accept isaccepted valid isvalid confirmed verdict decision",
  sameAs: "duplicateof",
  needsRetry: "retry",
  matches: "match",
  same: "issame sameproblem samedefect",
  edits: "changes replacements",
  old: "oldtext oldcode oldstring before original",
  new: "newtext newcode newstring after replacement",
  defect: "status verdict",
};

/** By the key whose value they are. */
export const WORDS: Record<string, Synonyms> = {
  severity: {
    critical: "blocker blocking fatal severe crit veryhigh highest urgent p0",
    high: "major error serious important significant mediumhigh p1",
    medium: "moderate med warning warn lowmedium mediumlow p2",
    low: "minor trivial nit nitpick info informational note suggestion verylow p3",
  },
  category: {
    security:
      "vulnerability vuln exploit injection xss csrf ssrf rce traversal auth authentication authorization access privacy secret secrets credentials crypto cryptography cwe owasp",
    correctness: "bug logic error",
    performance: "perf efficiency scalability speed latency",
    testing: "test tests coverage",
    maintainability: "style readability documentation docs design naming quality smell refactor",
  },
  defect: {
    gone: "fixed resolved removed",
    reduced: "partial partiallyfixed partlyfixed partiallyresolved mitigated",
    remains: "remain remaining present stillpresent persists unfixed notfixed unresolved",
  },
  accepted: {
    true: "accept accepted confirm confirmed valid truepositive",
    false: "reject rejected refuted invalid falsepositive",
  },
  same: { true: "same", false: "different" },
};

export const BOOLEANS: Synonyms = { true: "yes y 1", false: "no n 0" };
export const NOTHING = new Set(["", "null", "none", "nil", "na", "notapplicable", "unknown"]);

/** `sameAs`, `same_as` and `Same As` are one word. */
export function squash(word: string): string {
  return word.toLowerCase().replace(/[\s_/*`-]|\.$/g, "");
}

export function listSpellings(word: string, synonyms: Synonyms): string[] {
  return [squash(word), ...(synonyms[word]?.split(" ") ?? [])];
}

export function findWord(written: string, synonyms: Synonyms): string | undefined {
  return Object.keys(synonyms).find((word) =>
    listSpellings(word, synonyms).includes(squash(written)),
  );
}
