import { ChatAnthropic } from "@langchain/anthropic";
import { AIMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { startModelServer } from "@revtrace/testkit";
import { anthropicPromptCachingMiddleware, createAgent, createMiddleware, tool } from "langchain";
import { afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { connectTo, KEY, SCHEMA, TARGETS } from "../../connection.fixture.ts";

afterEach(() => vi.unstubAllEnvs());

const readFinishReason = (reply) => reply.response_metadata.normalized_finish_reason;

const readFile = tool(({ path }) => `contents of ${path}`, {
  name: "read_file",
  description: "Reads a file",
  schema: z.object({ path: z.string(), line: z.int().optional() }),
});

describe.each(TARGETS)("$provider over $protocol", (target) => {
  test("sends the prompt, the schema and the key, and returns the reply", async () => {
    const usage = { inputTokens: 900, outputTokens: 70 };
    await using server = await startModelServer(() => ({ json: { summary: "é 好" }, usage }));
    const { ask, model } = await connectTo(server, target);

    const reply = await ask([new SystemMessage("Be exact."), new HumanMessage("Review é 好")]);

    expect(reply).toBeInstanceOf(AIMessage);
    expect(reply.text).toBe('{"summary":"é 好"}');
    expect(readFinishReason(reply)).toBe("stop");
    expect(reply.usage_metadata).toMatchObject({ input_tokens: 900, output_tokens: 70 });
    expect(server.requests).toMatchObject([
      {
        protocol: target.protocol,
        system: "Be exact.",
        messages: [{ role: "user", text: "Review é 好" }],
        schemaName: "lens",
      },
    ]);
    const { headers, body } = server.requests[0];
    expect(JSON.stringify(body).replaceAll("\\", "")).toContain('"pattern":{"type":"string"}');
    const sentKey =
      headers.authorization ??
      headers["api-key"] ??
      headers["x-api-key"] ??
      headers["x-goog-api-key"];
    expect(sentKey?.replace("Bearer ", "")).toBe(target.provider === "ollama" ? undefined : KEY);
    expect(model.getLsParams({}).ls_provider).toBe(target.provider);
    expect(JSON.stringify(model)).not.toContain(KEY);
  });

  test.each([
    ["empty", { text: "" }, "stop"],
    ["prose", { text: "Looks good to me." }, "stop"],
    ["off-schema", { text: '{"verdict":7}' }, "stop"],
    ["cut-off", { text: '{"summary":"a', ending: "cut_off" }, "length"],
    ["cut-off but parsable", { text: '{"summary":"a"}', ending: "cut_off" }, "length"],
    ["cut-off while thinking", { text: "", ending: "cut_off" }, "length"],
  ])("returns a reply that is %s, with its usage", async (_, scripted, finish) => {
    await using server = await startModelServer(() => scripted);
    const reply = await (await connectTo(server, target)).ask();

    expect([reply.text, readFinishReason(reply)]).toEqual([scripted.text, finish]);
    expect(reply.usage_metadata.input_tokens).toBe(server.requests[0].inputTokens);
    expect(server.requests).toHaveLength(1);
  });

  test("marks a refusal, where the format can", async () => {
    await using server = await startModelServer(() => ({ text: "No.", ending: "refused" }));
    const reply = await (await connectTo(server, target)).ask();

    expect(readFinishReason(reply)).toBe(target.provider === "ollama" ? "stop" : "refusal");
    expect(reply.usage_metadata.input_tokens).toBe(server.requests[0].inputTokens);
  });

  test("counts cached tokens as input and reasoning as output", async () => {
    const usage = { inputTokens: 900, cachedTokens: 600, outputTokens: 70, reasoningTokens: 50 };
    await using server = await startModelServer(() => ({ json: {}, usage }));
    const { ask, driver } = await connectTo(server, target);
    const content = [{ type: "text", text: "Review.", ...driver.promptCache?.marker }];

    const counted = (await ask([new HumanMessage({ content })])).usage_metadata;

    expect(counted).toMatchObject({ input_tokens: 900, output_tokens: 70, total_tokens: 970 });
    expect(counted.input_token_details?.cache_read).toBe(
      target.provider === "ollama" ? undefined : 600,
    );
  });

  test("reports no usage when the server gave none", async () => {
    await using server = await startModelServer(() => ({ json: {}, usage: null }));
    expect((await (await connectTo(server, target)).ask()).usage_metadata).toBeUndefined();
  });

  test("can ask again after an empty reply", async () => {
    await using server = await startModelServer(({ index }) => ({ text: index ? "{}" : "" }));
    const { ask } = await connectTo(server, target);
    const question = new HumanMessage("Review.");

    const repaired = await ask([question, await ask([question]), new HumanMessage("Again.")]);

    expect(repaired.text).toBe("{}");
    expect(server.requests[1].messages.map(({ role }) => role)).not.toContain("assistant");
  });

  test("runs an agent's tool calls", async () => {
    const toolCalls = ["a.ts", "b.ts"].map((path) => ({ name: "read_file", args: { path } }));
    await using server = await startModelServer(({ index }) =>
      index === 0 ? { toolCalls } : { json: { summary: "done" } },
    );
    const { model, driver } = await connectTo(server, target);
    const settings = createMiddleware({
      name: "settings",
      wrapModelCall: (request, handler) =>
        handler({ ...request, modelSettings: driver.replySettings("lens", SCHEMA) }),
    });
    const agent = createAgent({ model, tools: [readFile], middleware: [settings] });

    const { messages } = await agent.invoke({ messages: "Review." });

    expect(readFinishReason(messages[1])).toBe("tool_call");
    expect(messages.at(-1).text).toBe('{"summary":"done"}');
    expect(server.requests[1].tools).toEqual(["read_file"]);
    expect(server.requests[1].text).toMatch(/contents of a\.ts.*contents of b\.ts/s);
  });

  test("takes nothing from the process's environment", async () => {
    await using server = await startModelServer(() => ({ json: {} }));
    for (const name of [
      "OPENAI_API_KEY",
      "OPENAI_ORG_ID",
      "ANTHROPIC_AUTH_TOKEN",
      "GOOGLE_API_KEY",
    ]) {
      vi.stubEnv(name, "inherited");
    }
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-extra: inherited");
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "x-extra: inherited");

    await (await connectTo(server, target)).ask();

    expect(JSON.stringify(server.requests[0].headers)).not.toContain("inherited");
  });
});

describe("a Chat Completions server", () => {
  const compatible = { provider: "openai-compatible" };

  test.each(["openai-compatible", "groq"])(
    "on %s may reject the schema, once",
    async (provider) => {
      await using server = await startModelServer(({ schemaName }) =>
        schemaName
          ? { status: 400, message: "This model does not support response format `json_schema`" }
          : { json: { summary: "ok" } },
      );
      const { ask } = await connectTo(server, { provider });

      const replies = [await ask(), await ask()];

      expect(replies.map(({ text }) => text)).toEqual(['{"summary":"ok"}', '{"summary":"ok"}']);
      expect(server.requests.map((r) => r.schemaName)).toEqual(["lens", undefined, undefined]);
    },
  );

  test("gets no key of another provider's", async () => {
    await using server = await startModelServer(() => ({ json: {} }));
    await (await connectTo(server, { ...compatible, env: { OPENAI_API_KEY: KEY } })).ask();
    expect(server.requests[0].headers).not.toHaveProperty("authorization");
  });

  test("on Groq returns an off-schema reply inside an error", async () => {
    const error = { message: "Bad JSON", code: "json_validate_failed", failed_generation: "{oops" };
    await using server = await startModelServer(() => ({
      status: 400,
      raw: JSON.stringify({ error }),
    }));
    const reply = await (await connectTo(server, { provider: "groq" })).ask();
    expect([reply.text, readFinishReason(reply)]).toEqual(["{oops", "other"]);
  });

  const thought = { type: "thinking", thinking: [{ type: "text", text: "hm" }] };
  test.each([
    [[], "", "other"],
    [[{ message: { content: "{}" }, finish_reason: "eos" }], "{}", "stop"],
    [[{ message: { content: "{" }, finish_reason: "model_length" }], "{", "length"],
    [[{ message: null, finish_reason: "content_filter" }], "", "content_filter"],
    [
      [{ message: { content: [thought, { type: "text", text: "{}" }] }, finish_reason: "stop" }],
      "{}",
      "stop",
    ],
  ])("may answer with the choices %j", async (choices, text, finish) => {
    await using server = await startModelServer(() => ({ raw: JSON.stringify({ choices }) }));
    const reply = await (await connectTo(server, compatible)).ask();
    expect([reply.text, readFinishReason(reply)]).toEqual([text, finish]);
  });
});

test.each([
  [{ promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }, "refusal"],
  [{ candidates: [{ finishReason: "RECITATION" }] }, "content_filter"],
  [{ candidates: [{ finishReason: "NEW_REASON", content: { parts: [{ text: "{}" }] } }] }, "other"],
  [{ candidates: [{ content: { parts: [{ text: "{}" }] } }] }, "other"],
  [{ usageMetadata: { promptTokenCount: 9 } }, "other"],
])("Gemini's %j is no normal stop", async (body, finish) => {
  await using server = await startModelServer(() => ({ raw: JSON.stringify(body) }));
  expect(readFinishReason(await (await connectTo(server, { provider: "google" })).ask())).toBe(
    finish,
  );
});

test.each([
  ["text", { prompt_tokens: "900", completion_tokens: "70", total_tokens: "970" }, [900, 70]],
  ["fractions", { prompt_tokens: 899.6, completion_tokens: 70.25 }, [900, 70]],
  ["-1", { prompt_tokens: -1, completion_tokens: -1, total_tokens: -2 }, undefined],
  ["-1 for the reply", { prompt_tokens: 900, completion_tokens: -1 }, undefined],
  ["words", { prompt_tokens: "many", completion_tokens: 70 }, undefined],
  ["too large a number", { prompt_tokens: 1e30, completion_tokens: 70 }, undefined],
])("usage that is given as %s becomes whole counts, or none", async (_, usage, counts) => {
  const choices = [{ message: { content: "{}" } }];
  const body = { choices, usage: { ...usage, prompt_tokens_details: { cached_tokens: -1 } } };
  await using server = await startModelServer(() => ({ raw: JSON.stringify(body) }));
  const { ask } = await connectTo(server, { provider: "openai-compatible" });

  const counted = (await ask()).usage_metadata;

  expect(counted && [counted.input_tokens, counted.output_tokens]).toEqual(counts);
  expect(counted?.input_token_details?.cache_read).toBeUndefined();
});

test("a reply that comes with an error is a failed request", async () => {
  const choices = [{ message: { content: "{}" }, finish_reason: "stop" }];
  const bodies = [
    { choices, error: { message: "The upstream model died", code: 400 } },
    { choices, error: null },
  ];
  await using server = await startModelServer(({ index }) => ({
    raw: JSON.stringify(bodies[index]),
  }));
  const { ask } = await connectTo(server, { provider: "openai-compatible" });

  await expect(ask()).rejects.toThrow("HTTP 400: The upstream model died");
  expect((await ask()).text).toBe("{}");
});

test("content that the server has parsed already is read as its JSON", async () => {
  const raw = JSON.stringify({ choices: [{ message: { content: { summary: "a" } } }] });
  await using server = await startModelServer(() => ({ raw }));
  const { ask } = await connectTo(server, { provider: "openai-compatible" });

  expect((await ask()).text).toBe('{"summary":"a"}');
});

test("Ollama is given its window, and told not to cut the prompt", async () => {
  await using server = await startModelServer(() => ({ json: {} }));
  await (await connectTo(server, { provider: "ollama", contextWindow: 8192 })).ask();
  expect(server.requests[0].body).toMatchObject({
    options: { num_ctx: 8192, num_predict: 2048 },
    truncate: false,
    shift: false,
  });
});

test("Anthropic gets the API version that its own SDK sends", async () => {
  await using server = await startModelServer(() => ({ json: {} }));
  const anthropicApiUrl = server.baseUrl("anthropic");
  await new ChatAnthropic({ apiKey: KEY, anthropicApiUrl, maxTokens: 9 }).invoke("Review.");
  await (await connectTo(server, { provider: "anthropic" })).ask();

  const [stock, ours] = server.requests.map(({ headers }) => headers["anthropic-version"]);
  expect(ours).toBe(stock);
});

test("LangChain's prompt caching knows our Anthropic model", async () => {
  await using server = await startModelServer(() => ({ json: {} }));
  const { model } = await connectTo(server, { provider: "anthropic" });
  const middleware = [anthropicPromptCachingMiddleware({ minMessagesToCache: 1 })];
  await createAgent({ model, middleware }).invoke({ messages: "Review." });
  expect(JSON.stringify(server.requests[0].body)).toContain("cache_control");
});
