import { describe, expect, test } from "vitest";
import { summarizeTrials } from "./evaluation.ts";
import { findingAt, grade, labelAt, trialOf } from "./samples.fixture.ts";
import { scoreChanges, wilsonInterval } from "./score.ts";

const hit = (label) => findingAt(1, { grade: grade("hit", label) });

describe("a score", () => {
  const changes = [
    {
      language: "Go",
      expected: [
        labelAt(1, { category: "security", contextNeeded: "repo" }),
        labelAt(2, { contextNeeded: "diff" }),
        labelAt(3, { contextNeeded: "diff" }),
      ],
      trial: trialOf([hit(0), hit(2), findingAt(9, { grade: grade("rejected", 0) })]),
    },
    { language: "Go", expected: [labelAt(1)], trial: trialOf([], { latencyMs: 9000 }) },
    {
      language: "Rust",
      expected: [],
      trial: trialOf([
        findingAt(1, { category: "testing", grade: grade("unlabelled") }),
        findingAt(2, { category: "testing", grade: grade("duplicate") }),
      ]),
    },
    { language: "Rust", expected: [], trial: trialOf([], { latencyMs: 3000 }) },
  ];
  const score = scoreChanges(changes);

  test("pools all changes", () => {
    expect(score).toMatchObject({
      ...{ labels: 4, findings: 5, hits: 2, precision: 0.4, recall: 0.5, f1: 4 / 9 },
      ...{ rejected: 1, duplicate: 1, unlabelled: 1, cleanChanges: 2, cleanChangesFlagged: 1 },
      ...{ latencyMs: 14_000, medianLatencyMs: 2000 },
      usage: { calls: 8, inputTokens: 400, outputTokens: 40, costUsd: 1 },
    });
  });

  test("puts a hit in its label's category, and any other finding in its own", () => {
    expect(score.byCategory).toMatchObject([
      { category: "security", labels: 1, findings: 1, precision: 1, recall: 1, f1: 1 },
      { category: "correctness", labels: 3, findings: 2, precision: 0.5, recall: 1 / 3, f1: 0.4 },
      { category: "testing", labels: 0, findings: 2, precision: 0, recall: null, f1: null },
    ]);
  });

  test("is split by the context needed and by language", () => {
    expect(score.byContext).toEqual([
      { context: "diff", labels: 2, hits: 1, recall: 0.5 },
      { context: "repo", labels: 1, hits: 1, recall: 1 },
    ]);
    expect(score.byLanguage).toMatchObject([
      { language: "Go", precision: 2 / 3, latencyMs: 10_000, usage: { costUsd: 0.5 } },
      { language: "Rust", precision: 0, latencyMs: 4000 },
    ]);
  });

  test("gives silence no precision, and an F1 of 0", () => {
    expect(scoreChanges([changes[1]])).toMatchObject({ precision: null, recall: 0, f1: 0 });
  });

  test("has an unknown cost when any review has", () => {
    const usage = { ...trialOf([]).usage, costUsd: null };
    const unpriced = { ...changes[1], trial: trialOf([], { usage }) };
    expect(scoreChanges([changes[0], unpriced]).usage).toMatchObject({ costUsd: null, calls: 4 });
  });

  test.each([
    [5, 10, 0.2366, 0.7634],
    [0, 10, 0, 0.2775],
    [10, 10, 0.7225, 1],
  ])("has Wilson's interval for %i of %i", (hits, total, low, high) => {
    expect(wilsonInterval(hits, total)).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
  });
});

describe("two configurations", () => {
  const [found, missed] = [trialOf([hit(0)]), trialOf([])];
  const failed = trialOf([], { status: "review_failed" });
  const compare = (...pairs) =>
    summarizeTrials({
      ...{ labelsFile: null, judge: null, warnings: [] },
      configurations: [{ name: "A" }, { name: "B" }],
      changes: pairs.map((trials) => ({ language: null, expected: [labelAt(1)], trials })),
    });

  test("are compared label by label", () => {
    const pairs = [
      [found, found],
      [found, missed],
      [found, missed],
      [missed, missed],
    ];
    expect(compare(...pairs)).toMatchObject({
      status: "complete",
      overlap: { both: 1, onlyA: 2, onlyB: 0, neither: 1 },
    });
  });

  test("are scored on the changes that both finished, and charged for all", () => {
    const both = { score: { changes: 1, recall: 1, usage: { calls: 2 } }, spent: { calls: 4 } };
    expect(compare([found, found], [missed, failed])).toMatchObject({
      status: "incomplete",
      configurations: [both, both],
      changes: [{ counted: true }, { counted: false }],
    });
  });

  test("leave the working one its score when the other finished nothing", () => {
    expect(compare([found, failed], [missed, failed])).toMatchObject({
      status: "incomplete",
      configurations: [{ score: { changes: 2, recall: 0.5 } }, { score: null }],
      overlap: null,
    });
  });

  test("have no score when they finished no change in common", () => {
    expect(compare([found, failed], [failed, found])).toMatchObject({
      status: "incomplete",
      configurations: [{ score: null }, { score: null }],
    });
  });
});
