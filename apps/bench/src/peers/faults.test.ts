import { expect, test } from "vitest";
import { FAULTS, faultyReply } from "./faults.ts";
import { FINDING } from "./tool.ts";

const failing = { path: "b.ts", line: 1, code: "  return b;" };
const request = { text: "a.ts\n+return a;" };
const review = (reply) => ({ step: "review", reply });
const found = review({ json: { explanation: FINDING } });
const struck = (turn, asked) =>
  Object.keys(FAULTS).filter((fault) => faultyReply(fault, turn, asked, failing));

test("strikes only the calls that a fault is about", () => {
  const clean = review({ json: {} });
  expect(struck(found, request)).toEqual(["cut-off", "prose"]);
  expect(struck(clean, request)).toEqual([]);
  expect(struck({ ...clean, step: "verify" }, request)).toEqual(["verifier"]);
  expect(struck(clean, { text: "b.ts\n+  return b;" })).toEqual(["file"]);
  expect(struck(clean, { text: "Also changed: b.ts" })).toEqual([]);
});

test("cuts JSON, text and a tool call at the same word", () => {
  const half = FINDING.slice(0, FINDING.length / 2);
  const cut = (turn) => faultyReply("cut-off", turn, request, failing);
  expect(cut(found)).toEqual({ text: `{"explanation":"${half}`, ending: "cut_off" });
  expect(cut(review({ text: `a: ${FINDING}` }))).toEqual({ text: `a: ${half}`, ending: "cut_off" });

  const { raw } = cut(review({ toolCalls: [{ name: "note", args: { a: FINDING } }] }));
  const [{ finish_reason, message }] = JSON.parse(raw).choices;
  expect(finish_reason).toBe("length");
  expect(message.tool_calls[0].function).toEqual({ name: "note", arguments: `{"a":"${half}` });
});
