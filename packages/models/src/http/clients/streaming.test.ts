import { startModelServer } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { connectTo, TARGETS } from "../../connection.fixture.ts";

const ANSWER = { json: { summary: "ok" }, usage: { inputTokens: 900, outputTokens: 70 } };
const COMPATIBLE = { provider: "openai-compatible" };
const summarise = ({ text, usage_metadata }) => [text, usage_metadata?.input_tokens];
const WHOLE = ['{"summary":"ok"}', 900];

/** One attempt, with no retry to hide its failure. */
async function invoke(reply, target = COMPATIBLE) {
  await using server = await startModelServer(() => reply);
  return await (await connectTo(server, target)).model.invoke("Review.");
}

const sse = (...events) => ({
  raw: events.map((it) => `data: ${typeof it === "string" ? it : JSON.stringify(it)}\n\n`).join(""),
});
const delta = (delta, finish_reason = null) => ({ choices: [{ delta, finish_reason }] });

describe.each(TARGETS)("$provider over $protocol", (target) => {
  test("streams, and keeps the thinking out of the answer", async () => {
    await using server = await startModelServer(() => ({ ...ANSWER, thinking: '{"draft":1}' }));
    const reply = await (await connectTo(server, target)).ask("Review.", { effort: "high" });

    expect(summarise(reply)).toEqual(WHOLE);
    expect(server.requests).toMatchObject([{ stream: true }]);
  });

  test("takes a stream that ends early for a dropped connection", async () => {
    await expect(invoke({ ...ANSWER, breakOff: "silently" }, target)).rejects.toMatchObject({
      name: "ConnectionError",
    });
  });

  test("takes an error event for a failure that may pass", async () => {
    const breakOff = { status: 500, message: "Overloaded" };
    await expect(invoke({ ...ANSWER, breakOff }, target)).rejects.toMatchObject({
      status: 500,
      body: expect.stringContaining("Overloaded"),
    });
  });

  test("stops streaming once the server refuses to", async () => {
    const refusal = { status: 400, message: "Streaming is not supported" };
    await using server = await startModelServer(({ stream }) => (stream ? refusal : ANSWER));
    const { ask } = await connectTo(server, target);

    expect([await ask(), await ask()].map(summarise)).toEqual([WHOLE, WHOLE]);
    expect(server.requests.map(({ stream }) => stream)).toEqual([true, false, false]);
  });
});

describe("the timeout", () => {
  const slow = { ...ANSWER, thinking: "Let me think.", eventGapMs: 100 };

  test("spares a reply that keeps coming, and ends one that falls silent", async () => {
    await using server = await startModelServer(({ index }) =>
      index === 0 ? slow : { ...slow, eventGapMs: 60_000 },
    );
    const { ask } = await connectTo(server, COMPATIBLE);

    expect(summarise(await ask("Review.", { timeoutMs: 700 }))).toEqual(WHOLE);
    await expect(ask("Review.", { timeoutMs: 50 })).rejects.toThrow("no reply within 0.05 s");
  });

  test("isn't waited for when a server holds the connection after its end mark", async () => {
    const held = { ...sse(delta({ content: "{}" }, "stop"), "[DONE]"), eventGapMs: 60_000 };
    expect((await invoke(held)).text).toBe("{}");
  });
});

describe("a Chat Completions server", () => {
  const noOptions = { status: 422, message: "Extra inputs are not permitted: stream_options" };

  test("that refuses stream_options still gives its usage", async () => {
    await using server = await startModelServer(({ body }) =>
      body.stream_options ? noOptions : ANSWER,
    );
    expect(summarise(await (await connectTo(server, COMPATIBLE)).ask())).toEqual(WHOLE);
  });

  test("may refuse stream_options and also insist on a stream", async () => {
    await using server = await startModelServer(({ body, stream }) => {
      if (!stream) return { status: 400, message: "Stream must be set to true" };
      return body.stream_options ? noOptions : ANSWER;
    });
    const { ask } = await connectTo(server, COMPATIBLE);

    expect([(await ask()).text, (await ask()).text]).toEqual([WHOLE[0], WHOLE[0]]);
    expect(server.requests).toHaveLength(4);
  });

  const start = delta({ content: "{}" });
  test.each([
    ["a lost event", sse(start, '{"choices":[{"del', delta({}, "stop"), "[DONE]"), undefined],
    [
      "no event",
      { raw: ": waiting\n\n", headers: { "content-type": "text/event-stream" } },
      undefined,
    ],
    ["only the end mark", sse("[DONE]"), undefined],
    ["an error before the end mark", sse(start, { error: { code: 429 } }, "[DONE]"), 429],
    ["an error in a choice", sse(start, { choices: [{ error: { code: 502 } }] }, "[DONE]"), 502],
    ["an error field", { raw: `${sse(start).raw}error: {"code":400}\n\ndata: [DONE]\n\n` }, 400],
    ["an error in words", { raw: `${sse(start).raw}event: error\ndata: No\n\ndata: [DONE]` }, 500],
  ])("fails with %s", async (_, reply, status) => {
    await expect(invoke(reply)).rejects.toMatchObject(
      status ? { status } : { name: "ConnectionError" },
    );
  });

  const call = (fields, args, name) =>
    delta({ tool_calls: [{ ...fields, function: { name, arguments: args } }] });
  const [one, two] = [{ index: 0 }, { index: 1 }];
  test.each([
    ["interleaved", [call(one, '{"a"', "f"), call(two, '{"a":2}', "f"), call(one, ":1}")]],
    ["under one index", [1, 2].map((a) => call({ ...one, id: `${a}` }, `{"a":${a}}`, "f"))],
    ["with no index", [call({}, '{"a"', "f"), call({}, ":1}"), call({}, { a: 2 }, "f")]],
    ["named again", [call(one, '{"a"', "f"), call(one, ":1}", "f"), call(two, '{"a":2}', "f")]],
  ])("may stream two calls %s", async (_, events) => {
    const { tool_calls } = await invoke(sse(...events, delta({}, "tool_calls")));
    expect(tool_calls).toMatchObject([1, 2].map((a) => ({ name: "f", args: { a } })));
  });

  test("has the pieces of its signed thinking joined", async () => {
    const piece = (fields) => delta({ thinking_blocks: [{ type: "thinking", ...fields }] });
    const events = [{ thinking: "a" }, { thinking: "b" }, { signature: "s" }, { thinking: "c" }];
    const reply = await invoke(sse(...events.map(piece), call(one, "{}", "f"), "[DONE]"));

    expect(reply.additional_kwargs.thinking_blocks).toEqual([
      { type: "thinking", thinking: "ab", signature: "s" },
      { type: "thinking", thinking: "c" },
    ]);
  });

  test.each([
    ['{"summary":"ok"}', '{"summary":"ok"}'],
    ['Perhaps {"summary":"ok"}, but', ""],
  ])("may file %j as reasoning, under a schema", async (reasoning_content, answer) => {
    await using server = await startModelServer(() => sse(delta({ reasoning_content }, "stop")));
    expect((await (await connectTo(server, COMPATIBLE)).ask()).text).toBe(answer);
  });
});

test("a gateway for Gemini may have no path for streams", async () => {
  await using server = await startModelServer(({ stream }) =>
    stream ? { status: 404, raw: "404 page not found" } : ANSWER,
  );
  expect(summarise(await (await connectTo(server, { provider: "google" })).ask())).toEqual(WHOLE);
});

test("a Responses stream may fail, or give its output only on the way", async () => {
  const target = { provider: "openai", model: "gpt-5.3-codex" };
  const content = [{ type: "output_text", text: "{}", annotations: [] }];
  const item = { type: "response.output_item.done", item: { type: "message", content } };
  const ending = (status, error) => ({
    type: `response.${status}`,
    response: { status, error, output: [] },
  });

  expect((await invoke(sse(item, ending("completed")), target)).text).toBe("{}");
  await expect(
    invoke(sse(item, ending("failed", { code: "rate_limit_exceeded" })), target),
  ).rejects.toMatchObject({ status: 429 });
});
