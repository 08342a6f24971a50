import { expect, it } from "vitest";
import { formatCost, formatDuration, formatTokens } from "./index.ts";

it.each([
  [null, "unknown"],
  [0, "0 ms"],
  [0.2, "<1 ms"],
  [999.4, "999 ms"],
  [999.6, "1.0 s"],
  [59_960, "1 min 0 s"],
  [125_000, "2 min 5 s"],
  [7_199_000, "2 h 0 min"],
])("formats %s ms as %s", (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});

it.each([
  [null, "unknown"],
  [0, "0"],
  [1_234_567, "1,234,567"],
])("formats %s tokens as %s", (tokens, text) => {
  expect(formatTokens(tokens)).toBe(text);
});

it.each([
  [null, "unknown"],
  [0, "$0"],
  [0.00002, "<$0.0001"],
  [0.01324, "$0.0132"],
  [0.99999, "$1.00"],
  [12.5, "$12.50"],
])("formats %s dollars as %s", (usd, text) => {
  expect(formatCost(usd)).toBe(text);
});
