import { parseDiff } from "@revtrace/core";
import { expect, test } from "vitest";
import { CART_DIFF } from "../../testing/harness.ts";
import { isStillBroken, reportBroken } from "./findings.ts";

const fault = (name) => ({ file: "test_cart.py", name, output: "", digest: "" });

test("a finding of broken tests stands while one of them fails, whatever else does", () => {
  const [finding] = reportBroken("pytest", [fault("a"), fault("b")], parseDiff(CART_DIFF).files);
  const failing = (...names) => [{ name: "pytest", faults: names.map(fault) }];
  expect(isStillBroken(finding, failing("old", "b"))).toBe(true);
  expect(isStillBroken(finding, failing("old"))).toBe(false);
});
