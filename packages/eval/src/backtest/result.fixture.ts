// A made-up backtest with every kind of outcome, for the tests of its scores and its pages.
import { type Finding, parseDiff, type Severity, TeamRules, type Usage } from "@revtrace/core";
import { chooseModel } from "@revtrace/models";
import { ReviewSettings } from "@revtrace/stages";
import { totalUsage } from "../scoring/score.ts";
import {
  Backtest,
  type Outcome,
  type Replay,
  type ReplayedChange,
  type ShippedBug,
} from "./result.ts";
import { compareCatches, scoreBacktest } from "./score.ts";

const MODEL = chooseModel({ provider: "anthropic" }, { ANTHROPIC_API_KEY: "none" });

/** A path, the change's title, the faulty line, the mended line, and what was wrong. */
// biome-ignore format: a table
const FAULTS = [
  ["src/pages.ts", "Paginate the order list", "const last = Math.floor(total / size);", "const last = Math.ceil(total / size);", "The last page is lost when the total is no multiple of the page size."],
  ["src/session.ts", "Expire idle sessions", "if (session.expiresAt < Date.now() / 1000) drop(session);", "if (session.expiresAt < Date.now()) drop(session);", "Milliseconds are compared with seconds, so no session ever expires."],
  ["src/retry.ts", "Retry failed webhooks", "send(event).catch(retry);", "await send(event).catch(retry);", "The job ends before the webhook is sent, so a restart loses it."],
  ["src/export.ts", "Export invoices as CSV", 'rows.push(cells.join(","));', 'rows.push(cells.map(quote).join(","));', "A name with a comma shifts every later column."],
  ["src/cache.ts", "Cache price lookups", "const key = product.id;", "const key = [product.id, currency].join();", "A price in one currency is served for another."],
  ["src/upload.ts", "Limit the size of uploads", "if (size > limit) warn(size);", "if (size > limit) throw new TooLarge(size);", "An upload over the limit is still stored."],
] as const;

const sha = (number: number): string => (number * 2654435761).toString(16).repeat(8).slice(0, 40);
const day = (number: number): string => new Date(Date.UTC(2026, 0, 1 + number)).toISOString();

function spend(costUsd: number): Usage {
  return { calls: 2, inputTokens: 9000, outputTokens: 700, cachedTokens: 0, costUsd };
}

function makeChange(number: number, title: string): ReplayedChange {
  const size = { files: 1 + (number % 4), additions: 20 + 7 * number, deletions: 3 * number };
  const ends = { base: sha(100 + number), head: sha(200 + number) };
  return { ...ends, pr: 480 - 9 * number, subject: title, date: day(200 - 11 * number), ...size };
}

function makeFault(number: number) {
  const [path, title, faulty, mended, comment] = FAULTS[number % FAULTS.length] ?? FAULTS[0];
  const diff = `--- a/${path}\n+++ b/${path}\n@@ -11,3 +11,3 @@\n function run() {\n-  ${faulty}\n+  ${mended}\n }\n`;
  const excerpt: Finding["excerpt"] = [
    { kind: "context", text: "function run() {", oldLine: 11, newLine: 11 },
    { kind: "added", text: `  ${faulty}`, oldLine: null, newLine: 12 },
    { kind: "context", text: "}", oldLine: 12, newLine: 13 },
  ];
  return { path, title, faulty, mended, comment, excerpt, files: parseDiff(diff).files };
}

function makeFinding(number: number, severity: Severity): Finding {
  const { path, faulty, mended, comment, excerpt } = makeFault(number);
  return {
    ...{ id: sha(number + 1).slice(0, 12), path, line: 12, endLine: 12, side: "new", severity },
    ...{ category: "correctness", title: comment.slice(0, -1), pattern: "wrong_value" },
    explanation: `${comment} No caller makes up for it.`,
    ...{ suggestion: `  ${mended}`, evidence: `  ${faulty}`, excerpt },
    ...{ source: "logic", origin: "introduced", verdict: "verified" },
  };
}

/** A severity is a finding, and `other` a high one that is not the bug. */
export type Plot = Severity | "nothing" | "other" | "failed" | "not_run";

function makeReplay(number: number, plot: Plot): Replay {
  const usage = spend(0.02 + 0.01 * (number % 5));
  if (plot === "failed" || plot === "not_run") {
    const reasons = [plot === "failed" ? "The model timed out." : "The budget ran out."];
    return { status: plot, reasons, findings: [], blockedAt: null, usage: totalUsage([]) };
  }
  const blockedAt = plot === "nothing" ? null : plot === "other" ? "high" : plot;
  const findings = blockedAt ? [makeFinding(number + Number(plot === "other"), blockedAt)] : [];
  return { status: "reviewed", reasons: [], findings, blockedAt, usage };
}

function makeOutcome(number: number, plot: Plot): Outcome {
  const replay = makeReplay(number, plot);
  const none = { reasons: replay.reasons, finding: null, stoppedAt: null, replay };
  if (replay.status !== "reviewed") return { ...none, status: replay.status };
  const [finding] = replay.findings;
  if (!finding || plot === "other") return { ...none, status: "missed" };
  const reasons = ["Both point at the same fault."];
  return { status: "caught", reasons, finding, stoppedAt: finding.severity, replay };
}

function makeBug(plots: Plot[], number: number): ShippedBug {
  const { path, title, comment, excerpt, files } = makeFault(number);
  const daysLived = 3 + ((number * 37) % 90);
  const outcomes = plots.map((plot) => makeOutcome(number, plot));
  const lines = { startLine: 12, endLine: 12 };
  const fix = { commit: sha(300 + number), pr: 500 + number, subject: `Fix ${path}`, files };
  return {
    change: makeChange(number, title),
    label: { path, ...lines, category: "correctness", comment, contextNeeded: "diff" },
    excerpt,
    fix: { ...fix, date: day(200 - 11 * number + daysLived), isCut: false },
    daysLived,
    counted: outcomes.every(({ replay }) => replay.status === "reviewed"),
    outcomes,
  };
}

// biome-ignore format: a table
const BUGS: Plot[][] = [["high", "high"], ["critical", "high"], ["nothing", "medium"], ["medium", "nothing"], ["other", "high"], ["nothing", "nothing"], ["low", "medium"], ["high", "high"], ["failed", "high"], ["not_run", "not_run"]];
// biome-ignore format: a table
const UNTOUCHED: Plot[][] = [["nothing", "nothing"], ["low", "medium"], ["nothing", "nothing"], ["nothing", "high"], ["medium", "low"], ["nothing", "nothing"], ["nothing", "nothing"], ["not_run", "not_run"]];

/** Each row has a plot for A and one for B, which counts only with `versus`. */
export function makeBacktest({
  versus = false,
  bugs = BUGS,
  untouched = UNTOUCHED,
} = {}): Backtest {
  const names = versus ? ["A", "B"] : ["A"];
  const shipped = bugs.map((plots, number) => makeBug(plots.slice(0, names.length), number));
  const sample = untouched.map((plots, number) => {
    const replays = plots.slice(0, names.length).map((plot) => makeReplay(number, plot));
    const counted = replays.every(({ status }) => status === "reviewed");
    return { change: makeChange(number + 10, `Tidy part ${number + 1}`), counted, replays };
  });
  const configurations = names.map((name, at) => {
    const score = scoreBacktest(shipped, sample, at);
    const settings = ReviewSettings.parse({ effort: at === 0 ? "medium" : "high" });
    const models = { model: MODEL, stageModels: {}, configFile: null };
    return { name, ...models, settings, rules: TeamRules.parse({}), score, spent: score.usage };
  });
  const counted = [...shipped, ...sample].filter((each) => each.counted);
  const isComplete = counted.length === shipped.length + sample.length;
  const dates = counted.map(({ change }) => change.date).sort();
  const [from = null, to = null] = [dates[0], dates.at(-1)];
  const pair = { base: sha(401), head: sha(402), fix: sha(403), fixSubject: "Fix the date format" };
  return Backtest.parse({
    schemaVersion: 1,
    status: isComplete ? "complete" : "incomplete",
    stoppedBy: isComplete ? null : "budget",
    reasons: isComplete ? [] : ["The budget of $1 ran out. Raise it with --max-cost to go on."],
    warnings: [],
    history: { repository: "acme/shop", head: sha(999), since: null, last: null, from, to },
    labelsFile: null,
    labeller: { model: MODEL, usage: spend(0.21) },
    judge: { model: MODEL, usage: spend(0.04) },
    budget: { maxCostUsd: isComplete ? 5 : 1, maxTokens: null },
    spent: totalUsage([spend(0.21), spend(0.04), ...configurations.map(({ spent }) => spent)]),
    configurations,
    comparison: versus ? compareCatches(shipped) : null,
    bugs: shipped,
    untouched: sample,
    leftOut: [{ ...pair, status: "rejected", reason: "The fault is older than this change." }],
  });
}
