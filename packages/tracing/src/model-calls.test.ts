import { setTimeout } from "node:timers/promises";
import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { expect, test } from "vitest";
import { reportWait } from "./index.ts";
import { collectSpans, createChain, reply, ScriptedModel, toMilliseconds } from "./testing.ts";

class RateLimitError extends Error {}

const never = () => new Promise(() => {});
const refuse = () => Promise.reject(new RateLimitError(`429 ${"slow down ".repeat(99)}\ndetail`));
const listNames = (spans) => spans.map(({ name }) => name).slice(0, -1);
const attempt = (answer, modelCallId = "call") =>
  new ScriptedModel(answer).invoke("hi", { metadata: { modelCallId } }).catch(() => {});
const inNode = (body, options) =>
  collectSpans(createChain({ node: () => body().then(() => ({})) }), options);

test("a call's span follows the GenAI conventions", async () => {
  const message = reply(100, 20, {
    id: "reply-1",
    response_metadata: { model_name: "m1-2026", finish_reason: "stop" },
  });
  message.usage_metadata.input_token_details = { cache_read: 60, cache_creation: 5 };
  message.usage_metadata.output_token_details = { reasoning: 8 };
  const [chat] = await inNode(() => attempt(() => message));
  expect(chat).toMatchObject({ name: "chat m1", kind: SpanKind.CLIENT });
  expect(chat.attributes).toEqual({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "gcp.gemini",
    "gen_ai.request.model": "m1",
    "gen_ai.response.model": "m1-2026",
    "gen_ai.response.id": "reply-1",
    "gen_ai.response.finish_reasons": ["stop"],
    "gen_ai.usage.input_tokens": 100,
    "gen_ai.usage.output_tokens": 20,
    "gen_ai.usage.cache_read.input_tokens": 60,
    "gen_ai.usage.cache_write.input_tokens": 5,
    "gen_ai.usage.reasoning.output_tokens": 8,
    "llm.attempts": 1,
    "llm.own_time_ms": expect.any(Number),
  });
});

test("a server that counts no tokens leaves them unknown, not zero", async () => {
  const node = (_, { inputTokens }) => ({ name: `${inputTokens}` });
  const spans = await inNode(() => attempt(() => reply(0, 0)), { describe: { node } });
  expect(listNames(spans)).toEqual(["chat m1", "undefined"]);
  expect(spans[0].attributes).not.toHaveProperty(["gen_ai.usage.input_tokens"]);
});

test("attempts that share an id are one span, and the wait between them is another", async () => {
  const spans = await inNode(async () => {
    await attempt(refuse);
    const startedAt = Date.now();
    await setTimeout(30);
    await reportWait({ reason: "retry", startedAt, endedAt: Date.now() });
    await attempt(() => reply(5, 1));
  });
  expect(listNames(spans)).toEqual(["wait retry", "chat m1", "node"]);
  const [wait, chat, node] = spans;
  expect(chat.status.code).toBe(SpanStatusCode.UNSET);
  expect(chat.attributes["llm.attempts"]).toBe(2);
  expect(wait.parentSpanContext).toEqual(node.spanContext());
  expect(toMilliseconds(wait.duration)).toBeGreaterThan(25);
  expect(toMilliseconds(chat.duration) - chat.attributes["llm.own_time_ms"]).toBeGreaterThan(25);
});

test("a call whose last attempt failed ends at that failure, with a short message", async () => {
  const [chat, node] = await inNode(async () => {
    await attempt(refuse);
    await attempt(refuse);
    await setTimeout(30);
  });
  expect(chat.attributes).toMatchObject({ "error.type": "RateLimitError", "llm.attempts": 2 });
  expect(chat.status.message).toMatch(/^429 slow down .{185}…$/);
  expect(toMilliseconds(node.endTime) - toMilliseconds(chat.endTime)).toBeGreaterThan(25);
  expect(node.status.code).toBe(SpanStatusCode.UNSET);
});

test("calls with different ids, or with none, have spans of their own", async () => {
  const spans = await inNode(async () => {
    await Promise.all([attempt(refuse, "a"), attempt(refuse, "b")]);
    await new ScriptedModel(refuse).batch(["hi", "hi"], {}, { returnExceptions: true });
  });
  expect(spans.map(({ attributes }) => attributes["llm.attempts"]).slice(0, -2)).toEqual([
    1, 1, 1, 1,
  ]);
});

test("an attempt that timed out can't end the span of its retry", async () => {
  const late = Promise.withResolvers();
  const [chat] = await inNode(async () => {
    const first = attempt(() => late.promise);
    await setTimeout(5);
    await attempt(async () => {
      late.resolve(reply(999, 999));
      await first;
      return reply(5, 1);
    });
  });
  expect(chat.attributes).toMatchObject({ "llm.attempts": 2, "gen_ai.usage.input_tokens": 5 });
});

test("a call that its node left behind is closed with the node, as failed", async () => {
  const [chat, node] = await inNode(() => Promise.race([attempt(never), setTimeout(5)]));
  expect(chat.attributes["error.type"]).toBe("AbandonedError");
  expect(toMilliseconds(chat.endTime)).toBeLessThanOrEqual(toMilliseconds(node.endTime));
});

test("an abort closes every open span, and cuts an announced wait short", async () => {
  const controller = new AbortController();
  const body = async () => {
    await reportWait({ reason: "slot", startedAt: Date.now(), endedAt: Date.now() + 3_600_000 });
    await attempt(() => {
      controller.abort();
      return never();
    });
  };
  const spans = await inNode(body, { config: { signal: controller.signal } });
  expect(listNames(spans)).toEqual(["wait slot", "chat m1", "node"]);
  expect(spans.slice(1).map(({ status }) => status.code)).toEqual(
    Array(3).fill(SpanStatusCode.ERROR),
  );
  expect(toMilliseconds(spans[0].endTime)).toBeLessThanOrEqual(toMilliseconds(spans[2].endTime));
});

test("an announced wait ends on time, ahead of what follows it", async () => {
  const spans = await inNode(async () => {
    await reportWait({ reason: "retry", startedAt: Date.now(), endedAt: Date.now() + 20 });
    await setTimeout(40);
    await attempt(() => reply(5, 1));
  });
  expect(listNames(spans)).toEqual(["wait retry", "chat m1", "node"]);
  expect(toMilliseconds(spans[0].duration)).toBeLessThan(22);
});

test("reportWait does nothing outside an observed graph", async () => {
  const wait = () => reportWait({ reason: "slot", startedAt: 0, endedAt: 1 });
  await expect(wait()).resolves.toBeUndefined();
  await expect(createChain({ wait }).invoke({ count: 1 })).resolves.toMatchObject({ count: 1 });
});
