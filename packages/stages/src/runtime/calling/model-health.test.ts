import { ModelError } from "@revtrace/core";
import { expect, test } from "vitest";
import { ModelHealth } from "./model-health.ts";

const tooLong = (statedWindow) =>
  new ModelError("", { fatal: false, blames: "size", statedWindow });

test("an outage is described by the call that waited it out", () => {
  const health = new ModelHealth(null);
  const fail = (said) => health.noteFailure(new Error(), said, { sentTokens: 1, wasRetried: true });
  const reasons = ["after 19 attempts", "after 4 attempts", "after 4 attempts"].map(fail);
  expect(new Set(reasons.map(({ message }) => message))).toEqual(new Set(["after 19 attempts"]));
  expect(() => health.throwIfHopeless(1)).toThrow("after 19 attempts");
});

test.each([
  [8000, 16_000, 8000],
  [8000, 7000, 7000],
  [8000, 900, 8000],
])("a window of %i that refused %i tokens rules out %i", (window, sentTokens, limit) => {
  const health = new ModelHealth(null);
  health.noteFailure(tooLong(window), "Too long.", { sentTokens, wasRetried: false });
  expect(() => health.throwIfHopeless(limit - 1)).not.toThrow();
  expect(() => health.throwIfHopeless(limit)).toThrow("Too long.");
});

test("no prompt is ruled out that is as short as one that was answered", () => {
  const health = new ModelHealth(null);
  health.noteAnswer(5000);
  health.noteFailure(tooLong(100), "Too long.", { sentTokens: 90, wasRetried: false });
  expect(() => health.throwIfHopeless(5000)).not.toThrow();
});
