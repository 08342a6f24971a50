import { describe, expect, it } from "vitest";
import { makeBacktest, type Plot } from "./result.fixture.ts";
import { scoreBacktest } from "./score.ts";

describe("a backtest's score", () => {
  const backtest = makeBacktest();
  const score = scoreBacktest(backtest.bugs, backtest.untouched, 0);

  it("counts what failed or didn't run as neither caught nor missed", () => {
    expect(score.caught).toMatchObject({ count: 5, of: 8, share: 0.625 });
    expect(score.caught.interval).toEqual([expect.closeTo(0.306, 3), expect.closeTo(0.863, 3)]);
    expect(score.untouchedFlagged).toMatchObject({ count: 2, of: 7 });
  });

  it("tells a bug that its own finding stops from one that another finding blocks", () => {
    const rows = score.gates.map((gate) => [
      gate.failOn,
      gate.bugsStopped.count,
      gate.bugsBlocked.count,
      gate.untouchedBlocked.count,
    ]);
    expect(rows).toEqual([
      ["critical", 1, 1, 0],
      ["high", 3, 4, 0],
      ["medium", 4, 5, 1],
      ["low", 5, 6, 2],
    ]);
  });

  it("pays once for a change with two bugs", () => {
    const first = backtest.bugs.slice(0, 1);
    const twice = scoreBacktest([...first, ...first], [], 0);
    expect(twice).toMatchObject({ changes: 1, costPerChange: { usd: 0.02, interval: null } });
    expect(twice.costPerBugCaught.usd).toBe(0.01);
  });

  it("has no cost for each catch when nothing was caught", () => {
    const none = scoreBacktest(makeBacktest({ bugs: [["nothing"]] }).bugs, [], 0);
    expect(none.costPerBugCaught).toEqual({ usd: null, interval: null });
  });

  it("compares two configurations on the bugs that both finished", () => {
    const { comparison, configurations } = makeBacktest({ versus: true });
    expect(comparison).toMatchObject({ both: 4, onlyA: 1, onlyB: 2, neither: 1 });
    expect(configurations.map((each) => each.score.caught.of)).toEqual([8, 8]);

    const bugs = Array.from({ length: 6 }, (): Plot[] => ["nothing", "high"]);
    expect(makeBacktest({ versus: true, bugs }).comparison?.pValue).toBeCloseTo(2 / 64);
  });
});
