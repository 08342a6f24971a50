import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LensReply, toWireSchema, VerifierReply } from "../../findings/replies.ts";
import { readReply } from "./read-reply.ts";

const CLEAN = '{"summary": "s", "findings": []}';
const read = (text, ending = "whole") => readReply({ text, ending }, LensReply);

test.each([
  ["bare", CLEAN],
  ["in a fence", `\`\`\`json\n${CLEAN}\n\`\`\``],
  ["in prose with braces", `The block {x} sets {"a": 1}. Here: ${CLEAN} Done.`],
  ["after thoughts that hold a draft", `<think>{"summary": "draft"</think>\n${CLEAN}`],
  ["after thoughts that the template opened", `Maybe {"findings": [1]}\n</think>\n${CLEAN}`],
])("JSON is read %s", (_, text) => {
  expect(read(text)).toEqual({ value: { summary: "s", findings: [] } });
});

test.each([
  ["empty", " \n", "whole", /empty/],
  ["only thoughts", `<think>${CLEAN}`, "whole", /empty/],
  ["prose", "Looks good to me!", "whole", /prose/],
  ["cut off, though it parses", CLEAN, "cut_off", /cut off/],
  ["cut off, though the server says not", `{"summary": "s", "x": [${CLEAN}`, "whole", /cut off/],
  ["refused", CLEAN, "refused", /refused/],
  ["two answers", `${CLEAN} or ${CLEAN}`, "whole", /more than one/],
  ["broken", '{"summary": "s", "findings": [,]}', "whole", /not valid JSON/],
  ["without its findings", '{"summary": "s"}', "whole", /schema \(findings/],
  ["of another shape", '{"issues": []}', "whole", /schema/],
  ["null for its findings", '{"summary": "s", "findings": null}', "whole", /schema/],
  ["dots for its findings", '{"summary": "s", "findings": [...]}', "whole", /not valid JSON/],
  ["of two minds", '{"findings": [1], "summary": "s", "findings": []}', "whole", /given twice/],
  ["closed before its finding", `${CLEAN}, {"evidence": "x"}]}`, "whole", /more than one/],
  ["closed within its finding", `${CLEAN}, "evidence": "x"}]}`, "whole", /went on/],
  ["cut off after its list", '{overview: "s", findings: [{"evidence": "x"}]', "whole", /cut off/],
  ["clean but for its issues", CLEAN.replace("}", ', "issues": "A bug."}'), "whole", /schema/],
  ["a list that is cut off", '[{"evidence": "x"}, {"evidence": "y"}', "whole", /cut off/],
])("a reply that is %s is a problem", (_, text, ending, problem) => {
  expect(read(text, ending)).toMatchObject({ problem: expect.stringMatching(problem) });
});

const awkward = fc
  .array(fc.constantFrom("{", "}", '"', "\\", "\n</think>", "<think>", CLEAN, "a"))
  .map((parts) => parts.join(""));

test("no text inside a string confuses the reader, and no cut reply is read", async () => {
  await fc.assert(
    fc.property(awkward, fc.nat(), (summary, cut) => {
      const json = JSON.stringify({ summary, findings: [] });
      expect(read(`Sure:\n${json}\nBye.`)).toEqual({ value: { summary, findings: [] } });
      expect(read(json.slice(0, cut % json.length))).toHaveProperty("problem");
    }),
    { seed: 2 },
  );
});

test.each([
  ["SQLInjection", "sql_injection"],
  ["Off-by-one", "off_by_one"],
  ["<?>", "other"],
])("the pattern %s becomes %s", (pattern, expected) => {
  expect(LensReply.shape.findings.element.shape.pattern.parse(pattern)).toBe(expected);
});

test("providers are asked for every key, even those that a reply may leave out", () => {
  const schema = toWireSchema(VerifierReply);
  expect(schema.required).toEqual(["verdicts", "needsRetry", "feedback"]);
  expect(JSON.stringify(schema)).not.toMatch(/default|minimum/);
});
