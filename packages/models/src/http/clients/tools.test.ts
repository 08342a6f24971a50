import {
  HumanMessage,
  mapStoredMessageToChatMessage,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { startModelServer } from "@revtrace/testkit";
import { tool } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { connectTo, SCHEMA, TARGETS } from "../../connection.fixture.ts";
import { chooseModel, connectModel } from "../../index.ts";

const readFile = tool(() => "", {
  name: "read_file",
  description: "Reads a file",
  schema: z.object({
    path: z.string().min(1),
    from: z.int().positive().nullable(),
    to: z.int().optional(),
  }),
});

const OPENING = [new SystemMessage("Be exact."), new HumanMessage("Review.")];
const ANSWER = { json: { summary: "done" } };
const LAST_TURN = { tool_choice: "none" };
const reads = (...paths) => ({
  toolCalls: paths.map((path) => ({ name: "read_file", args: { path } })),
});

/** Takes turns as the pipeline does, storing each reply before it is used. */
async function converse(server, target) {
  const { model, driver } = await connectTo(server, target);
  const messages = [...OPENING];
  const waits = [];
  async function turn(options = {}) {
    const settings = { ...driver.replySettings("lens", SCHEMA), ...options };
    const fresh = await driver.send(
      (signal) => model.bindTools([readFile]).invoke(messages, { ...settings, signal }),
      { signal: undefined, timeoutMs: 30_000, onWait: (wait) => waits.push(wait) },
    );
    const reply = mapStoredMessageToChatMessage(JSON.parse(JSON.stringify(fresh.toDict())));
    messages.push(reply);
    for (const { id, args } of [...reply.tool_calls, ...reply.invalid_tool_calls]) {
      const content = args.path ? `contents of ${args.path}` : "That call was malformed.";
      messages.push(new ToolMessage({ tool_call_id: id, content }));
    }
    return reply;
  }
  return { turn, messages, waits };
}

const inOrder =
  (...replies) =>
  ({ index }) =>
    replies[index] ?? ANSWER;

describe.each([
  ...TARGETS,
  { provider: "openai", protocol: "chat", model: "gpt-4.1" },
  { provider: "google", protocol: "google", model: "gemini-2.5-flash" },
])("$provider ($model) with tools", (target) => {
  const mixes =
    /openai$|anthropic|google|azure|vertex/.test(target.provider) && !/2\.5/.test(target.model);

  test("calls them over several stored turns, then answers to the schema", async () => {
    await using server = await startModelServer(inOrder(reads("a.ts", "b.ts"), reads("c.ts")));
    const { turn } = await converse(server, target);

    const replies = [await turn(), await turn(), await turn(LAST_TURN)];

    expect(replies.map((reply) => reply.tool_calls.map(({ args }) => args.path))).toEqual([
      ["a.ts", "b.ts"],
      ["c.ts"],
      [],
    ]);
    expect(replies[2].text).toBe('{"summary":"done"}');
    const early = [true, mixes ? "lens" : undefined];
    expect(server.requests.map((request) => [request.mayCallTools, request.schemaName])).toEqual([
      early,
      early,
      [false, "lens"],
    ]);
    expect(server.requests[1].messages.filter(({ role }) => role === "tool")).toHaveLength(2);
    expect(server.requests[2].text).toMatch(/of a\.ts.*of b\.ts.*of c\.ts/s);
    expect(server.requests[2].tools).toEqual(mixes ? ["read_file"] : []);
  });

  test("can be spoken to straight after a result", async () => {
    await using server = await startModelServer(inOrder(reads("a.ts")));
    const { turn, messages } = await converse(server, target);
    await turn();
    messages.push(new HumanMessage("One more turn."));

    await turn();

    expect(server.requests.map(({ mayCallTools }) => mayCallTools)).toEqual([true, true]);
    expect(server.requests[1].text).toMatch(/of a\.ts.*One more turn/s);
  });

  test("returns a malformed call as invalid, and goes on", async () => {
    const broken = { toolCalls: [{ name: "read_file", args: '{"path": ' }] };
    await using server = await startModelServer(inOrder(reads("a.ts"), broken));
    const { turn, waits } = await converse(server, target);
    using printed = vi.spyOn(console, "warn");
    await turn();

    const reply = await turn();
    await turn();

    expect(printed).not.toHaveBeenCalled();
    expect(reply.tool_calls).toEqual([]);
    expect(reply.invalid_tool_calls).toMatchObject([{ id: expect.any(String) }]);
    expect(server.requests.map(({ mayCallTools }) => mayCallTools)).toEqual([true, true, true]);
    expect(server.requests[2].text).toMatch(/of a\.ts.*was malformed/s);
    expect(waits).toEqual([]);
  });

  test("goes without them once the server rejects them, and spends no retry", async () => {
    const refusal = { status: 400, message: "This model does not support tools" };
    await using server = await startModelServer(({ tools }) => (tools.length ? refusal : ANSWER));
    const { turn, waits, messages } = await converse(server, target);

    const first = await turn();
    const sent = server.requests.length;
    messages.push(new HumanMessage("Again."));
    await turn();

    expect(first.text).toBe('{"summary":"done"}');
    expect(sent).toBe(2);
    expect(server.requests.slice(1)).toMatchObject(Array(2).fill({ schemaName: "lens" }));
    expect(waits).toEqual([]);
  });
});

describe("a Chat Completions server", () => {
  const compatible = { provider: "openai-compatible" };
  const calling = (call, rest = {}) => ({
    raw: JSON.stringify({ choices: [{ message: { tool_calls: [call], ...rest } }] }),
  });

  test.each([
    [500, "Unsupported param: tools"],
    [500, "tools param requires --jinja flag"],
    [400, '"auto" tool choice requires --enable-auto-tool-choice to be set'],
    [404, "No endpoints found that support tool use."],
  ])("may reject tools with %i: %s", async (status, message) => {
    await using server = await startModelServer(inOrder({ status, message }));
    const { turn, waits } = await converse(server, compatible);
    await turn();
    expect([server.requests[1].tools, waits]).toEqual([[], []]);
  });

  test("may reject the tools and then the schema", async () => {
    await using server = await startModelServer(
      inOrder({ status: 400, message: "No tools" }, { status: 400, message: "No response_format" }),
    );
    const reply = await (await converse(server, compatible)).turn();
    expect(reply.text).toBe('{"summary":"done"}');
  });

  test("keeps its tools through an error that is about something else", async () => {
    const overflow = { status: 400, message: "Messages and tools exceed the context length" };
    await using server = await startModelServer(inOrder({ status: 500 }, overflow));
    const { turn } = await converse(server, compatible);

    await expect(turn()).rejects.toThrow(/too long/);
    await turn();

    expect(server.requests.map(({ mayCallTools }) => mayCallTools)).toEqual([true, true, true]);
  });

  test.each([
    [{ function: { name: "read_file", arguments: { path: "a" } } }, [{ path: "a" }], 0],
    [{ id: "", function: { name: "read_file", arguments: "" } }, [{}], 0],
    [{ id: "1", function: { name: "read_file", arguments: "null" } }, [], 1],
    [{ id: "1", function: { name: "read_file", arguments: "[1]" } }, [], 1],
    [{ id: "1" }, [], 1],
  ])("may send the call %j", async (call, args, invalid) => {
    await using server = await startModelServer(() => calling(call));
    const reply = await (await converse(server, compatible)).turn();

    expect(reply.tool_calls.map((valid) => valid.args)).toEqual(args);
    expect(reply.invalid_tool_calls).toHaveLength(invalid);
    expect([...reply.tool_calls, ...reply.invalid_tool_calls][0].id).toMatch(/./);
  });

  test("gets back the signatures that a gateway adds", async () => {
    const call = {
      id: "1",
      type: "function",
      function: { name: "read_file", arguments: '{"path":"a"}' },
      extra_content: { google: { thought_signature: "abc" } },
    };
    const reasoning_details = [{ type: "reasoning.encrypted", data: "xyz" }];
    await using server = await startModelServer(inOrder(calling(call, { reasoning_details })));
    const { turn } = await converse(server, { provider: "openai", model: "gateway/gemini" });

    await turn();
    await turn();

    expect(server.requests[1].body.messages[2]).toMatchObject({
      tool_calls: [call],
      reasoning_details,
    });
  });

  test("that stands in for OpenAI may lack the Responses API", async () => {
    await using server = await startModelServer(({ protocol }) =>
      protocol === "responses" ? { status: 404, raw: "404 page not found" } : ANSWER,
    );
    const { turn } = await converse(server, { provider: "openai" });
    await turn();
    await turn();
    expect(server.requests.map(({ protocol }) => protocol)).toEqual(["responses", "chat", "chat"]);
  });
});

test.each([
  [{ provider: "mock" }, false],
  [{ provider: "ollama" }, false],
  [{ provider: "ollama", contextWindow: 32_000 }, true],
  [{ provider: "openai-compatible", baseUrl: "http://127.0.0.1/v1", contextWindow: 31_999 }, false],
  [{ provider: "openai-compatible", baseUrl: "http://127.0.0.1/v1" }, true],
  [{ provider: "anthropic" }, true],
])("tools are worth offering to %j: %s", async (request, takesTools) => {
  expect((await connectModel(chooseModel(request, {}), {})).driver.takesTools).toBe(takesTools);
});

test("gives a new id to each call whose id the server has used before", async () => {
  const call = { id: "call_0", function: { name: "read_file", arguments: '{"path":"a.ts"}' } };
  const raw = JSON.stringify({ choices: [{ message: { tool_calls: [call, call] } }] });
  await using server = await startModelServer(inOrder({ raw }, { raw }));
  const { turn } = await converse(server, { provider: "groq" });

  const ids = [await turn(), await turn()].flatMap((reply) => reply.tool_calls.map(({ id }) => id));
  await turn();

  expect([ids[0], new Set(ids).size]).toEqual(["call_0", 4]);
  const sent = server.requests[2].body.messages;
  expect(sent.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id))).toEqual(ids);
  expect(sent.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(ids);
});

test.each(["anthropic", "mistral", "ollama"])(
  "%s gets back the thinking that led to a call",
  async (provider) => {
    const thinking = "The callers matter.";
    await using server = await startModelServer(inOrder({ ...reads("a.ts"), thinking }));
    const { turn } = await converse(server, { provider });
    await turn();
    await turn();
    expect(JSON.stringify(server.requests[1].body)).toContain(thinking);
  },
);
