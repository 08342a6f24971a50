import { describe, expect, it } from "vitest";
import { renderTimeline, timelineOf } from "./index.ts";
import { call, result, sampleRun } from "./sample.fixture.ts";

const HOUR = 3_600_000;
const drawn = (results, options) => renderTimeline({ ...sampleRun(), results }, options);

describe("timelineOf", () => {
  it("keeps a unit's stages together, in any order of input, with calls under their stage", () => {
    const results = [
      result("report", 90, 10),
      result("logic", 50, 30, { unit: 0, round: 1 }),
      result("logic", 11, 20, { unit: 1, calls: [call(11, 5), call(16, 15, { waitMs: 4 })] }),
      result("logic", 10, 40, { unit: 0 }),
      result("parse_diff", 0, 10),
    ];
    const { rows, durationMs } = timelineOf(results);
    expect(durationMs).toBe(100);
    expect(rows.map(({ label, startMs }) => [label, startMs])).toEqual([
      ["parse_diff", 0],
      ["logic · unit 1", 10],
      ["logic · unit 1 · retry 1", 50],
      ["logic · unit 2", 11],
      ["call 1", 11],
      ["call 2", 16],
      ["report", 90],
    ]);
    expect(rows[3]).toMatchObject({
      unit: 1,
      calls: 2,
      waitMs: 4,
      inputTokens: 3600,
      costUsd: 0.012,
    });
  });

  it("leaves out the time between a stop and its resumption", () => {
    const earlier = call(100, 900);
    const timeline = timelineOf([
      result("parse_diff", 0, 100),
      result("logic", HOUR, 500, { unit: 0, calls: [earlier, call(HOUR, 500)] }),
    ]);
    expect(timeline.durationMs).toBe(1500);
    expect(timeline.pauses).toEqual([{ atMs: 1000, durationMs: HOUR - 1000 }]);
    expect(timeline.rows.map(({ startMs }) => startMs)).toEqual([0, 1000, 100, 1000]);
  });

  it("does not take a slow call for a pause", () => {
    const { durationMs, pauses } = timelineOf([
      result("logic", 0, HOUR),
      result("report", HOUR, 5),
    ]);
    expect({ durationMs, pauses }).toEqual({ durationMs: HOUR + 5, pauses: [] });
  });

  it("counts only replies in a stage's tokens, as the report does", () => {
    const calls = [call(0, 1), call(1, 1, { reply: null, usage: null, costUsd: null })];
    const { rows } = timelineOf([result("logic", 0, 2, { calls })]);
    expect(rows.map(({ inputTokens }) => inputTokens)).toEqual([1800, 1800, null]);
  });

  it("keeps unreported usage unknown", () => {
    const calls = [call(0, 1), call(1, 1, { usage: null, costUsd: null })];
    const [stage] = timelineOf([result("logic", 0, 2, { calls })]).rows;
    expect(stage).toMatchObject({ inputTokens: null, outputTokens: null, costUsd: null });
  });
});

describe("renderTimeline", () => {
  it("names the slowest span, and draws its waiting apart from the model's time", () => {
    const output = renderTimeline(sampleRun());
    expect(output).toContain("Slowest: verify · unit 2, 36.9 s (82%), 32.0 s of it waiting.");
    const [, stage, waiting, model] =
      /verify · unit 2 +(█+) +36.9 s +1,800 +240 +\$0.0060\n +call 1 +(┄+)(━+)/.exec(output);
    expect(waiting.length + model.length).toBe(stage.length);
    expect(waiting.length / stage.length).toBeCloseTo(32 / 36.9, 1);
  });

  it("marks failures and unfinished stages, with the cause", () => {
    const calls = [
      call(0, 5, { reply: { text: "", ending: "cut_off" } }),
      call(5, 5, { reply: null, error: "HTTP 500" }),
    ];
    const output = drawn([
      result("logic", 0, 10, { unit: 0, status: "failed", error: "No usable reply.", calls }),
      result("security", 0, 0, { unit: 0, status: "running" }),
    ]);
    expect(output).toMatch(/logic · unit 1 ✗.*\n +failed: No usable reply/);
    expect(output).toMatch(/call 1 ✗.*\n.*cut off.\n +call 2 ✗.*\n.*HTTP 500/);
    expect(output).toMatch(/security · unit 1 ✗.*\n +unfinished/);
  });

  it("draws the failed and the slow among many units, and sums the stages", () => {
    const results = Array.from({ length: 3000 }, (_, unit) =>
      result("logic", unit * 10, unit === 2000 ? 500 : 10, {
        unit,
        status: unit === 2999 ? "failed" : "completed",
      }),
    );
    const output = drawn(results, { width: 160 });
    expect(output).toContain("Most in sum: logic, 30.5 s over 3,000 spans.");
    expect(output).toMatch(/^logic · unit 2001 .*\nlogic · unit 3000 ✗/m);
    expect(output).toContain("Not drawn: 2,980 more units.");
  });

  it("says that it left a pause out", () => {
    const output = drawn([result("recall", 0, 10), result("report", 2 * HOUR + 10, 10)]);
    expect(output).toContain("The run took 20 ms.");
    expect(output).toContain("a pause of 2 h 0 min at 10 ms");
  });

  it("copes with no results, and with results that took no time", () => {
    expect(drawn([])).toContain("no timeline");
    expect(drawn([result("report", 0, 0)])).toMatch(/^report +▏ +0 ms$/m);
  });
});
