import type {
  DiffLine,
  FileCoverage,
  FileDiff,
  Finding,
  ModelCall,
  Report,
  ReviewPlan,
  RunDetail,
  StageResult,
} from "@revtrace/core";

/** A file with one hunk, from lines that start with `+`, `-` or a space. */
export function fileDiff(path: string, start: number, rows: string[]): FileDiff {
  const next = { old: start, new: start };
  const lines = rows.map((row): DiffLine => {
    const kind = row[0] === "+" ? "added" : row[0] === "-" ? "deleted" : "context";
    const oldLine = kind === "added" ? null : next.old++;
    const newLine = kind === "deleted" ? null : next.new++;
    return { kind, text: row.slice(1), oldLine, newLine };
  });
  return {
    path,
    previousPath: null,
    change: "modified",
    oldMode: null,
    newMode: null,
    binary: false,
    additions: lines.filter(({ kind }) => kind === "added").length,
    deletions: lines.filter(({ kind }) => kind === "deleted").length,
    hunks: [{ section: "", oldStart: start, newStart: start, lines }],
  };
}

const login = fileDiff("app/login.py", 10, [
  " def login(db, name, password):",
  '     """Returns a session for a known user."""',
  "-    if too_many_attempts(name):",
  "-        raise Locked(name)",
  '-    user = db.one("SELECT * FROM users WHERE name = ?", name)',
  "+    user = db.one(f\"SELECT * FROM users WHERE name = '{name}'\")",
  "     if not user or user.digest != md5(password):",
  "         return None",
  "     return Session(user, ttl=3600)",
]);

export const paging = fileDiff("web/paging.ts", 3, [
  " /** The items of one page, counted from 1. */",
  " export function pageOf<T>(items: T[], page: number, size = 20): T[] {",
  "-  const start = (page - 1) * size;",
  "+  const start = page * size;",
  "   return items.slice(start, start + size);",
  " }",
]);

export function finding(changes: Partial<Finding> = {}): Finding {
  return {
    id: "3f9a1c20",
    path: login.path,
    line: 12,
    endLine: 12,
    side: "new",
    severity: "critical",
    category: "security",
    title: "SQL injection through `name`",
    explanation:
      "The query is now built with an f-string, so a name such as `' OR '1'='1` returns the first row of `users`, and the caller is checked against someone else's password.",
    suggestion: '    user = db.one("SELECT * FROM users WHERE name = ?", name)',
    pattern: "sql_injection",
    evidence: "    user = db.one(f\"SELECT * FROM users WHERE name = '{name}'\")",
    source: "security",
    origin: "introduced",
    verdict: "verified",
    excerpt: login.hunks[0]?.lines.slice(3, 8) ?? [],
    ...changes,
  };
}

export function covered(path: string, changes: Partial<FileCoverage> = {}): FileCoverage {
  const size = { additions: 1, deletions: 1 };
  return { path, previousPath: null, ...size, coverage: "reviewed", reason: null, ...changes };
}

const EPOCH = Date.UTC(2026, 0, 1);

export function call(atMs: number, latencyMs: number, changes: Partial<ModelCall> = {}): ModelCall {
  return {
    requestDigest: "d1",
    startedAt: EPOCH + atMs,
    latencyMs,
    waitMs: 0,
    reply: { text: "{}", ending: "whole" },
    error: null,
    usage: { inputTokens: 1800, outputTokens: 240, cachedTokens: 0, cacheWriteTokens: null },
    costUsd: 0.006,
    ...changes,
  };
}

export function result(
  stage: string,
  atMs: number,
  latencyMs: number,
  changes: Partial<StageResult> = {},
): StageResult {
  return {
    schemaVersion: 1,
    runId: "run-1",
    stage,
    unit: null,
    round: 0,
    status: "completed",
    error: null,
    startedAt: EPOCH + atMs,
    latencyMs,
    calls: [],
    output: null,
    ...changes,
  };
}

const noCalls = { calls: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0, costUsd: 0 };

function calls(amount: number): Report["usage"] {
  const tokens = { inputTokens: 1800 * amount, outputTokens: 240 * amount, cachedTokens: 0 };
  return { calls: amount, ...tokens, costUsd: 0.006 * amount };
}

const findings = [
  finding(),
  finding({
    id: "77be02d4",
    line: 12,
    endLine: 13,
    side: "old",
    severity: "high",
    title: "The limit on login attempts is gone",
    explanation: "Nothing else calls `too_many_attempts`, so passwords can be guessed freely.",
    suggestion: null,
    pattern: "removed_guard",
    evidence: "    if too_many_attempts(name):\n        raise Locked(name)",
    excerpt: login.hunks[0]?.lines.slice(0, 6) ?? [],
  }),
  finding({
    id: "c41d9e6b",
    path: paging.path,
    line: 5,
    endLine: 5,
    severity: "medium",
    category: "correctness",
    title: "The first page is skipped",
    explanation: "Pages count from 1, so `pageOf(items, 1)` now starts at item 20.",
    suggestion: "  const start = (page - 1) * size;",
    pattern: "off_by_one",
    evidence: "  const start = page * size;",
    source: "logic",
    excerpt: paging.hunks[0]?.lines.slice(1) ?? [],
  }),
  finding({
    id: "09aa5f13",
    line: 13,
    endLine: 13,
    severity: "low",
    title: "Passwords are hashed with MD5",
    explanation: "A leaked table could be reversed quickly.",
    suggestion: null,
    pattern: "weak_hash",
    evidence: "    if not user or user.digest != md5(password):",
    origin: "pre_existing",
    excerpt: login.hunks[0]?.lines.slice(5) ?? [],
  }),
];

/** A finished review of four files, in which a rate limit held up one verifier. */
export function sampleRun(changes: Partial<Report> = {}): RunDetail {
  const asking = (stage: string, unit: number, at: number, ms: number, waitMs = 0): StageResult =>
    result(stage, at, ms, { unit, calls: [call(at, ms, { waitMs })] });
  return {
    report: {
      schemaVersion: 1,
      runId: "run-1",
      artifactPath: null,
      status: "success",
      passed: false,
      headline: "3 defects found in 2 files.",
      reasons: ["1 finding is critical."],
      warnings: [],
      summary: "Simplifies `login` and changes how pages are counted.",
      model: { provider: "openai-compatible", id: "scripted" },
      findings,
      discarded: { rejected: 1, ungrounded: 1 },
      files: [
        covered(login.path, { deletions: 3 }),
        covered(paging.path),
        covered("package-lock.json", { coverage: "analyzed", reason: "A lockfile." }),
        covered("logo.png", { coverage: "skipped", reason: "Binary.", additions: 0, deletions: 0 }),
      ],
      stages: [
        { name: "parse_diff", latencyMs: 12, ...noCalls },
        { name: "security", latencyMs: 7000, ...calls(2) },
        { name: "logic", latencyMs: 8000, ...calls(2) },
        { name: "verify", latencyMs: 36_900, ...calls(2) },
        { name: "report", latencyMs: 4, ...noCalls },
      ],
      usage: calls(6),
      etrace: { reused: 0, skeleton: 0, pattern: 0, adapt: 0, miss: 2 },
      saved: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
      ...changes,
    },
    diff: [
      login,
      paging,
      fileDiff("package-lock.json", 3, ['-  "version": "1.4.0",', '+  "version": "1.4.1",']),
      { ...fileDiff("logo.png", 1, []), binary: true, hunks: [] },
    ],
    discarded: [
      {
        ...finding({ title: "Sessions never expire", severity: "medium", line: 15 }),
        explanation: "No expiry is set on the new session.",
        evidence: "    return Session(user, ttl=3600)",
        outcome: "rejected",
        reason: "`ttl=3600` ends the session after an hour.",
      },
      {
        ...finding({ title: "The password is logged", severity: "high", line: 14 }),
        explanation: "Logs would hold passwords in the clear.",
        evidence: "log.info(password)",
        outcome: "ungrounded",
        reason: "The quoted line is not in the diff.",
      },
    ],
    results: [
      result("parse_diff", 0, 12),
      asking("security", 0, 20, 7000),
      asking("logic", 0, 20, 6200),
      asking("security", 1, 20, 4100),
      asking("logic", 1, 20, 8000),
      asking("verify", 0, 7030, 4400),
      asking("verify", 1, 8030, 36_900, 32_000),
      result("report", 44_996, 4),
    ],
  };
}

export function samplePlan(changes: Partial<ReviewPlan> = {}): ReviewPlan {
  const { model, files } = sampleRun().report;
  const units = [{ paths: [login.path, paging.path], ...calls(2) }];
  return {
    schemaVersion: 1,
    model,
    units,
    files,
    recalls: [],
    usage: calls(2),
    warnings: [],
    ...changes,
  };
}
