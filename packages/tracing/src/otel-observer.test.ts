import { setTimeout } from "node:timers/promises";
import { tool } from "@langchain/core/tools";
import { START, StateGraph } from "@langchain/langgraph";
import { ROOT_CONTEXT, SpanStatusCode, trace } from "@opentelemetry/api";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { createAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { OTelObserver, observe } from "./index.ts";
import {
  Counter,
  collectSpans,
  createChain,
  reply,
  ScriptedModel,
  toMilliseconds,
} from "./testing.ts";

/** An agent that calls one tool and then answers. Its token counts are the number it is asked. */
function agentWith(read = () => "SECRET file") {
  const model = new ScriptedModel(async (messages) => {
    const tokens = Number.parseInt(messages[0].text, 10);
    await setTimeout((tokens * 7) % 5);
    const tool_calls = [{ id: `call${tokens}`, name: "read", args: { path: "SECRET.ts" } }];
    return reply(tokens, 1, messages.length === 1 ? { tool_calls } : { content: "SECRET reply" });
  });
  const tools = [tool(read, { name: "read", schema: z.object({ path: z.string() }) })];
  const agent = createAgent({ model, tools });
  return (tokens) => agent.invoke({ messages: [`${tokens} SECRET prompt`] }).then(() => ({}));
}

test("under a pool of parallel agents, every call has its own node as parent", async () => {
  const ask = agentWith();
  const unit = new StateGraph(Counter)
    .addNode("security", ({ count }) => ask(count * 10 + 1))
    .addNode("logic", ({ count }) => ask(count * 10 + 2))
    .addEdge(START, "security")
    .addEdge(START, "logic")
    .compile();
  const pool = async (_, config) => {
    const run = (count) =>
      unit.invoke({ count }, { ...config, metadata: { ...config.metadata, fanOutIndex: count } });
    await Promise.all([0, 1, 2, 3].map(run));
  };
  const graph = new StateGraph(Counter)
    .addNode("review", pool, { subgraphs: [unit] })
    .addEdge(START, "review")
    .compile({ name: "pipeline" });
  const node = (_, { inputTokens }) => ({ attributes: { inputTokens } });

  const spans = await collectSpans(graph, { describe: { node } });
  const findChildren = (parent) =>
    spans.filter((span) => span.parentSpanContext?.spanId === parent.spanContext().spanId);
  const root = spans.at(-1);
  expect(root.name).toBe("invoke_workflow pipeline");
  expect(spans).toHaveLength(1 + 8 * 4);
  expect(findChildren(root)).toHaveLength(8);
  for (const stage of findChildren(root)) {
    const lens = { "review.security": 1, "review.logic": 2 }[stage.name];
    const tokens = stage.attributes["node.fan_out_index"] * 10 + lens;
    const chat = { name: "chat m1", attributes: { "gen_ai.usage.input_tokens": tokens } };
    const read = {
      name: "execute_tool read",
      attributes: { "gen_ai.tool.call.id": `call${tokens}` },
    };
    expect(findChildren(stage)).toMatchObject([chat, read, chat]);
    expect(stage.attributes.inputTokens).toBe(tokens * 2);
  }
});

describe("describe", () => {
  test("names the spans, and fails those whose node returned a failure", async () => {
    const graph = createChain({ a: () => ({ count: 1 }), b: () => ({ log: ["no reply"] }) });
    const spans = await collectSpans(graph, {
      input: { count: 0 },
      describe: {
        node: ({ namespace, postState }) => ({
          name: `stage.${namespace}`,
          error: postState.log[0],
        }),
        invocation: ({ input, state, completedNodes }) => ({
          name: "pipeline",
          attributes: {
            from: input.count,
            to: state.count,
            done: `${completedNodes}`,
            no: undefined,
          },
        }),
      },
    });
    expect(spans.map(({ name, status }) => [name, status])).toEqual([
      ["stage.a", { code: SpanStatusCode.UNSET }],
      ["stage.b", { code: SpanStatusCode.ERROR, message: "no reply" }],
      ["pipeline", { code: SpanStatusCode.UNSET }],
    ]);
    expect(spans[2].attributes).toMatchObject({ from: 0, to: 1, done: "a,b" });
    expect(spans[2].attributes).not.toHaveProperty("no");
  });

  test("gets the last known state of an invocation that failed", async () => {
    const runs = [];
    const error = new Error("boom");
    const graph = createChain({ a: () => ({ log: ["a"] }), b: () => Promise.reject(error) });
    const invocation = (run) => ({ name: `${runs.push(run)}` });
    await collectSpans(graph, { input: { count: 3 }, describe: { invocation } });
    expect(runs).toEqual([
      { input: { count: 3 }, state: { count: 3, log: ["a"] }, error, completedNodes: ["a"] },
    ]);
  });

  test("only warns when it throws", async () => {
    const warnings = [];
    const spans = await collectSpans(createChain({ a: () => ({}) }), {
      describe: { node: (event) => event.missing.field },
      onWarning: (message) => warnings.push(message),
    });
    expect(spans.map(({ name }) => name)).toEqual(["a", "invoke_workflow LangGraph"]);
    expect(warnings).toEqual([expect.stringContaining("The graph's describe failed")]);
  });
});

describe("content", () => {
  const failingTool = () => Promise.reject(new RangeError("SECRET path"));
  const graph = createChain({
    a: () => agentWith()(1),
    b: () => agentWith(failingTool)(2),
    c: () => Promise.reject(new TypeError("SECRET state")),
  });

  test("stays out of the spans, in errors too", async () => {
    const spans = await collectSpans(graph);
    const exported = spans.map(({ name, attributes, status, events }) => [
      name,
      attributes,
      status,
      events,
    ]);
    expect(JSON.stringify(exported)).not.toContain("SECRET");
    const failed = spans.filter(({ status }) => status.code === SpanStatusCode.ERROR);
    expect(failed.map(({ name, attributes }) => [name, attributes["error.type"]])).toEqual([
      ["execute_tool read", "RangeError"],
      ["c", "TypeError"],
      ["invoke_workflow LangGraph", "TypeError"],
    ]);
  });

  test("passes through the mask, wherever it stands", async () => {
    const mask = (text) => text.replaceAll("SECRET", "[masked]");
    const spans = await collectSpans(graph, { captureContent: true, mask });
    const exported = JSON.stringify(spans.map(({ attributes, status }) => [attributes, status]));
    expect(exported).toContain("1 [masked] prompt");
    expect(exported).not.toContain("SECRET");
  });

  test("takes the conventions' shape once the user opts in", async () => {
    const spans = await collectSpans(graph, { captureContent: true });
    const [, read, chat] = spans.map(({ attributes }) => attributes);
    const call = { type: "tool_call", id: "call1", name: "read", arguments: { path: "SECRET.ts" } };
    expect(JSON.parse(chat["gen_ai.input.messages"])).toEqual([
      { role: "user", parts: [{ type: "text", content: "1 SECRET prompt" }] },
      { role: "assistant", parts: [call] },
      {
        role: "tool",
        parts: [{ type: "tool_call_response", id: "call1", response: "SECRET file" }],
      },
    ]);
    expect(JSON.parse(chat["gen_ai.output.messages"])).toEqual([
      { role: "assistant", parts: [{ type: "text", content: "SECRET reply" }] },
    ]);
    expect(read["gen_ai.tool.call.arguments"]).toBe('{"path":"SECRET.ts"}');
    expect(read["gen_ai.tool.call.result"]).toBe("SECRET file");
    expect(spans.at(-1).status.message).toBe("SECRET state");
  });
});

test("spans keep the times of their events, however late those are delivered", async () => {
  const gate = Promise.withResolvers();
  const exporter = new InMemorySpanExporter();
  const graph = observe(createChain({ a: () => setTimeout(20, {}) }));
  const observers = [{ onSpan: () => gate.promise }, new OTelObserver({ exporter })];
  const before = Date.now();
  await graph.invoke({}, { observers });
  const after = Date.now() + 1;
  await setTimeout(30).then(gate.resolve);
  await graph.drain();
  const [node, root] = exporter.getFinishedSpans();
  const times = [root.startTime, node.startTime, node.endTime, root.endTime].map(toMilliseconds);
  expect([before - 1, ...times, after]).toEqual(
    [before - 1, ...times, after].sort((a, b) => a - b),
  );
  expect(toMilliseconds(node.duration)).toBeGreaterThan(15);
});

test("a given provider and parent are used, and nothing becomes global", async () => {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const parent = provider.getTracer("app").startSpan("request");
  const observer = new OTelObserver({
    provider,
    parentContext: trace.setSpan(ROOT_CONTEXT, parent),
  });
  const graph = observe(createChain({ a: () => ({}) }));
  graph.attachObserver(observer);
  await graph.invoke({}, { observers: [observer] });
  await graph.drain();
  await observer.shutdown();
  parent.end();

  const [node, root, request] = exporter.getFinishedSpans();
  expect(request.name).toBe("request");
  expect(root.parentSpanContext).toEqual(parent.spanContext());
  expect(node.parentSpanContext).toEqual(root.spanContext());
  expect(() => new OTelObserver({ provider, exporter })).toThrow("Set them on the provider");
  expect(await collectSpans(createChain({ a: () => ({}) }))).toHaveLength(2);
  expect(trace.getTracer("global").startSpan("probe").isRecording()).toBe(false);
});
