import { expect, test } from "vitest";
import { makeBacktest, type Plot } from "../result.fixture.ts";
import { renderBacktest } from "./render.ts";

const NAMES = { failOn: "--fail-on", since: "--since" };
const print = (backtest) => renderBacktest(backtest, "terminal", { width: Infinity }, NAMES);
const repeat = (length, ...plots): Plot[][] => Array.from({ length }, () => plots);

test("the answer comes first, and each gate has its bugs beside its untouched changes", async () => {
  const text = await print(makeBacktest());
  expect(text).toMatch(/^Revtrace would have caught 5 of 8 bugs that shipped\./);
  expect(text).toContain("between 31% and 86%");
  expect(text).toContain("`--fail-on high`, it would have stopped 3 bugs before the merge");
  expect(text).toMatch(/^medium +4 of 8, 50% \(22–78%\) +1 of 7, 14% \(3–51%\) +5 of 8/m);
  expect(text).toMatch(/^For each bug caught +\$0\.1080 /m);
  expect(text).toMatch(/MISSED\] Retry failed webhooks · lived 77 days\n.*\n.*\n.*#502/);
  expect(text).toMatch(/model-labelled.*may have seen it.*`--since`/s);
});

test("what failed or wasn't run is listed with its cause, and is no miss", async () => {
  const bugs = [["high"], ["failed"], ...repeat(150, "not_run")];
  const text = await print(makeBacktest({ bugs }));
  expect(text).toContain("This backtest is incomplete");
  expect(text).toMatch(/^- 1 bug: Expire idle sessions .*The model timed out\.$/m);
  expect(text).toMatch(/^- 150 bugs: .*The budget ran out\.$/m);
  expect(text).toMatch(/^- Fix the date format .*The fault is older than this change\.$/m);
  expect(text).not.toContain("MISSED");
});

test.each([
  [[], /^No shipped bug was found/],
  [[["not_run"]], /^No bug was replayed to the end/],
  [[["nothing"]], /^Revtrace would have missed the one.*false alarms are unknown/s],
])("with the bugs %j it claims no more than it knows", async (bugs, opening) => {
  const text = await print(makeBacktest({ bugs, untouched: [] }));
  expect(text).toMatch(opening);
  expect(text).not.toMatch(/NaN|undefined|null|0 of 0/);
});

test.each([
  [0, 3, 3, /^A caught 3 of 9 shipped bugs and B caught 6: too close/],
  [0, 6, 10, /^A caught 10 of 26 shipped bugs and B caught 16\.\n.*intervals overlap/s],
  [0, 20, 2, /^B catches more: 22 of 24 shipped bugs, against 2 for A/],
  [20, 0, 2, /^A catches more/],
])("%i caught by A alone and %i by B alone", async (onlyA, onlyB, both, opening) => {
  const bugs = [
    ...repeat(onlyA, "high", "nothing"),
    ...repeat(onlyB, "nothing", "high"),
    ...repeat(both, "high", "high"),
    ...repeat(both, "nothing", "nothing"),
  ];
  expect(await print(makeBacktest({ versus: true, bugs }))).toMatch(opening);
});

test("an unknown price is never shown as free", async () => {
  const unpriced = JSON.parse(JSON.stringify(makeBacktest()), (key, value) => {
    if (key === "costUsd") return null;
    return key.startsWith("costPer") ? { usd: null, interval: null } : value;
  });
  const text = await print(unpriced);
  expect(text).toMatch(/^For each change +unknown/m);
  expect(text).not.toContain("$0");
  expect(await renderBacktest(unpriced, "html")).toMatch(/Tokens for each change.*unknown price/s);
});

test("of a long fix, the page shows the hunk that mends the bug", async () => {
  const backtest = makeBacktest({ bugs: [["nothing"]], untouched: [] });
  const { hunks } = backtest.bugs[0].fix.files[0];
  const lines = [{ kind: "added", text: "import x;", oldLine: null, newLine: 1 }];
  hunks.unshift(...Array.from({ length: 30 }, () => ({ ...hunks[0], lines })));
  expect(await renderBacktest(backtest, "html")).toMatch(/ceil.*The fix has more/s);
});

test("a narrowed history says that it favours short-lived bugs", async () => {
  const backtest = makeBacktest();
  const within = (last) => ({ ...backtest, history: { ...backtest.history, since: null, last } });
  expect(await print(within(500))).toContain("both its change and its fix");
  expect(await print(within(null))).not.toContain("both its change and its fix");
});
