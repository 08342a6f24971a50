import { stoppedReport } from "@revtrace/core";
import { expect, test } from "vitest";
import { listRunFacts } from "./outcome.ts";

test("names what each other model read", () => {
  const model = { provider: "openai", id: "main" };
  const readers = [
    { ...model, fallback: false, stages: ["logic"], files: ["a.ts"] },
    { ...model, id: "judge", fallback: false, stages: ["synthesise"], files: [] },
    { ...model, id: "spare", fallback: true, stages: ["logic", "verify"], files: ["b.ts"] },
  ];
  const report = { ...stoppedReport("reviewer_failed", "No."), model, readers };
  expect(listRunFacts(report).slice(1, -1)).toEqual([
    ["model", "openai/main"],
    ["and", "openai/judge (synthesise)"],
    ["fallback", "openai/spare (logic, verify: b.ts)"],
  ]);
});
