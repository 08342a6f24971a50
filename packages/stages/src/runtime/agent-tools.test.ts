import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { claim, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { callingOnce, startPushes } from "../testing/pushes.ts";
import { listLookups } from "./agent-tools.ts";

const TOKEN = `ghp_${"aB3x".repeat(9)}`;
const base = {
  "cart.py": "def total(items):\n    return sum(items)\n",
  "tax.py": "RATE = 0.2\n\ndef tax(amount):\n    return amount * RATE\n",
  "deploy.py": `token = "${TOKEN}"\n`,
  "long.txt": Array.from({ length: 5000 }, (_, at) => `line ${at + 1} of many\n`).join(""),
  "private/plan.txt": "RATE rises in May\n",
};
const edits = { "cart.py": "def total(items):\n    return tax(sum(items))\n" };

async function renderToolOutput(name, args, options = {}) {
  const push = await startPushes();
  const script = { logic: callingOnce(name, args) };
  const { report, requests } = await push({ base, edits, script, ...options });
  expect(report.reasons).toEqual([]);
  return requests.flatMap(({ messages }) => messages).find(({ role }) => role === "tool").text;
}

test("a lookup keeps its own output when a server gives every turn's call the same id", () => {
  const turn = (path) => [
    new AIMessage({ content: "", tool_calls: [{ id: "0", name: "read_file", args: { path } }] }),
    new ToolMessage({ tool_call_id: "0", content: `text of ${path}` }),
  ];
  expect(listLookups([...turn("a"), ...turn("b")])).toMatchObject([
    { args: { path: "a" }, output: "text of a" },
    { args: { path: "b" }, output: "text of b" },
  ]);
});

describe("a lens", () => {
  test.each([
    ["turns", 1, 8],
    ["calls", 20, 32],
  ])("answers once its %s are spent, on a history that only grew", async (_, perTurn, run) => {
    const push = await startPushes();
    const call = { name: "read_file", args: { path: "long.txt" } };
    const logic = ({ mayCallTools }) =>
      mayCallTools ? { toolCalls: Array(perTurn).fill(call) } : lensReply();
    const { report, requests } = await push({ base, edits, script: { logic }, effort: "high" });
    expect(report.reasons).toEqual([]);
    const talk = requests.filter(
      ({ messages }) => messages[0].text === requests[0].messages[0].text,
    );
    const { messages } = talk.at(-1);
    const results = messages.filter(({ role }) => role === "tool");
    expect(results.filter(({ text }) => !text.includes("limit exceeded"))).toHaveLength(run);
    for (const each of talk) expect(messages.slice(0, each.messages.length)).toEqual(each.messages);
  });

  test("reads a file as it is after the change", async () => {
    expect(await renderToolOutput("read_file", { path: "./cart.py" })).toContain("tax(sum(items))");
  });

  test("reads a long file a page at a time", async () => {
    const page = await renderToolOutput("read_file", { path: "long.txt", start_line: 300 });
    expect(page.match(/line \d+ of/g)).toHaveLength(200);
    expect(page).toMatch(/line 300 of.*The file goes on\.$/s);
  });

  test("searches, and is told when there are too many matches", async () => {
    expect(await renderToolOutput("search", { text: "* RATE" })).toMatch(
      /tax\.py.*amount \* RATE/s,
    );
    expect(await renderToolOutput("search", { text: "of many" })).toContain("narrow the search");
  });

  test("finds a definition by parsing, or else by its name", async () => {
    const definitionsOf = async () => [{ path: "tax.py", startLine: 3, text: "the parsed one" }];
    const context = { contextOf: async () => [], definitionsOf };
    expect(await renderToolOutput("find_definition", { name: "tax" }, { context })).toContain(
      "parsed one",
    );
    expect(await renderToolOutput("find_definition", { name: "tax" })).toContain("def tax(amount)");
  });

  test("can neither read a secret nor confirm a guess at one", async () => {
    expect(await renderToolOutput("read_file", { path: "deploy.py" })).toContain(
      'token = "[REDACTED',
    );
    expect(await renderToolOutput("search", { text: TOKEN.slice(0, 9) })).toBe("No matches.");
  });

  test("sees nothing of the paths that the config ignores", async () => {
    const rules = { ignore: ["private/"] };
    expect(
      await renderToolOutput("read_file", { path: "x/../private/plan.txt" }, { rules }),
    ).toMatch(/^Error/);
    expect(await renderToolOutput("search", { text: "RATE" }, { rules })).not.toContain("May");
  });

  test.each([
    ["bad arguments", "read_file", { file: 7 }],
    ["a tool that doesn't exist", "run_shell", { command: "ls" }],
  ])("is told of %s, and goes on", async (_, name, args) => {
    expect(await renderToolOutput(name, args)).toMatch(/error/i);
  });

  const browsing = ({ index }) => ({
    toolCalls: [{ name: "read_file", args: { path: "long.txt", start_line: index * 200 } }],
  });

  test("must answer after a few turns", async () => {
    const push = await startPushes();
    const logic = (request) => (request.mayCallTools ? browsing(request) : undefined);
    const { report, roles } = await push({ base, edits, script: { logic } });
    expect(report.status).toBe("success");
    expect(roles.filter((role) => role === "logic")).toHaveLength(5);
  });

  test("that never answers fails its unit", async () => {
    const push = await startPushes();
    const { report, roles } = await push({ base, edits, script: { logic: browsing } });
    expect(report).toMatchObject({ passed: false, files: [{ coverage: "failed" }] });
    expect(roles.length).toBeLessThan(8);
  });
});

test("the verifier has the tools too", async () => {
  const push = await startPushes();
  const found = claim({ path: "cart.py", line: 2, evidence: "return tax(sum(items))" });
  const script = {
    logic: () => lensReply(found),
    verifier: callingOnce("read_file", { path: "tax.py" }),
  };
  const { report, requests } = await push({ base, edits, script });
  expect(requests.at(-1).text).toContain("RATE = 0.2");
  expect(report.findings).toMatchObject([{ verdict: "verified" }]);
});

test.each([
  ["a model that can't call them", { driver: undefined }],
  ["a bare diff", { workspace: undefined }],
])("%s gets a full review with no word of tools", async (_, options) => {
  const push = await startPushes();
  const { report, requests } = await push({ base, edits, ...options });
  expect(report.passed).toBe(true);
  expect(requests.map(({ tools, system }) => [tools, system.includes("# Tools")])).toEqual([
    [[], false],
  ]);
});
