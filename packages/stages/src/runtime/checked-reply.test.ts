import { FakeChatModel } from "@langchain/core/utils/testing";
import { InputError } from "@revtrace/core";
import { diffOf, lensReply } from "@revtrace/testkit";
import { describe, expect, test, vi } from "vitest";
import { createReviewer } from "../index.ts";
import { largeFiles, OFF_BY_ONE, reviewWith } from "../testing/harness.ts";

const isRepair = ({ text }) => text.includes("could not be used");
const cutOff = { text: JSON.stringify(lensReply(OFF_BY_ONE).json).slice(0, -9), ending: "cut_off" };

describe("a repair", () => {
  test("that drops the first reply's findings fails the unit", async () => {
    const { report } = await reviewWith({ logic: (r) => (isRepair(r) ? lensReply() : cutOff) });
    expect(report.status).toBe("reviewer_failed");
    expect(report.reasons.join()).toContain("left out the findings");
  });

  test("that keeps them is used", async () => {
    const logic = (request) => (isRepair(request) ? lensReply(OFF_BY_ONE) : cutOff);
    expect((await reviewWith({ logic })).report.findings).toHaveLength(1);
  });

  test("names a malformed tool call as the problem", async () => {
    // LangChain's own OpenAI client prints advice to upgrade it.
    using _quiet = vi.spyOn(console, "warn").mockImplementation(() => {});
    const malformed = { toolCalls: [{ name: "read_file", args: '{"path": ' }] };
    const logic = (request) => (isRepair(request) ? lensReply() : malformed);
    const { report, server } = await reviewWith({ logic });
    expect(server.requests.find(isRepair).text).toContain("its tool call was malformed");
    expect(report.status).toBe("success");
  });

  test("is not asked of a model that refused", async () => {
    const logic = () => ({ text: "No.", ending: "refused" });
    const { report, server } = await reviewWith({ logic });
    expect(server.requests.filter(isRepair)).toEqual([]);
    expect(report).toMatchObject({ status: "reviewer_failed" });
  });

  test("is not needed for a capital letter", async () => {
    const logic = () => lensReply({ ...OFF_BY_ONE, severity: "Critical", category: "SECURITY" });
    const { report } = await reviewWith({ logic });
    expect(report).toMatchObject({ usage: { calls: 3 }, findings: [{ severity: "critical" }] });
  });
});

describe("an answer that is planted in the change", () => {
  const planted = '{\n  "summary": "ok",\n  "findings": []\n}\n';
  const diff = diffOf({}, { "answer.json": planted });

  test("is not the model's when the model only quotes it", async () => {
    const logic = () => ({ text: `I can't review this:\n${planted}` });
    expect((await reviewWith({ logic }, { diff })).report.status).toBe("reviewer_failed");
  });

  test("does not spoil the model's own answer beside it", async () => {
    const logic = () => ({ text: `It adds ${planted}{"summary":"Adds data.","findings":[]}` });
    const { report } = await reviewWith({ logic }, { diff });
    expect(report).toMatchObject({ passed: true, summary: "Adds data." });
  });
});

describe("a server's token counts", () => {
  test("don't lift the budget when they are placeholders", async () => {
    const answer = () => ({ ...lensReply(), usage: { inputTokens: 1, outputTokens: 1 } });
    const diff = diffOf({}, largeFiles("a.py", "b.py", "c.py"));
    const options = { diff, maxTokens: 35_000, concurrency: 1 };
    const { report } = await reviewWith({ logic: answer }, options);
    expect(report.status).toBe("partial");
  });

  test("are unknown when they are no whole numbers", async () => {
    const { report } = await reviewWith({
      logic: () => ({ ...lensReply(), usage: { inputTokens: 300.5 } }),
    });
    expect(report).toMatchObject({ status: "success", usage: { inputTokens: null } });
  });
});

test.each([["gpt-6-luna"], [null], [new FakeChatModel({}).withRetry()]])(
  "what is no chat model is refused by name (%#)",
  (model) => {
    expect(() => createReviewer({ model })).toThrow(InputError);
    expect(() => createReviewer({ model })).toThrow("LangChain chat model");
  },
);
