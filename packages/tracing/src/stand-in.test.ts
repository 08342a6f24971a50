import { setTimeout } from "node:timers/promises";
import { AIMessage } from "@langchain/core/messages";
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { createAgent, fakeModel, tool } from "langchain";
import { expect, test } from "vitest";
import { z } from "zod";
import { observe } from "./index.ts";
import { createChain, formatLabel } from "./testing.ts";

const THREAD = { configurable: { thread_id: "1" } };
const INPUT = { messages: [{ role: "user", content: "Go." }] };

function watch(original) {
  const graph = observe(original);
  const seen = [];
  const spans = [];
  graph.attachObserver({
    onEvent: (event) => event.phase === "completed" && seen.push(event.namespace.join(".")),
    onSpan: (event) => event.kind === "invocation" && spans.push(event.phase),
  });
  return { graph, seen, spans };
}

function createAskingAgent() {
  const ask = tool(() => interrupt("May I?"), { name: "ask", schema: z.object({}) });
  const model = fakeModel()
    .respondWithTools([{ name: "ask", args: {} }])
    .respond(new AIMessage("Done."));
  return createAgent({ model, tools: [ask], checkpointer: new MemorySaver() });
}

test("an agent is observed through an interrupt, and its state can be read", async () => {
  const { graph, seen } = watch(createAskingAgent());
  expect((await graph.invoke(INPUT, THREAD)).__interrupt__[0].value).toBe("May I?");
  expect((await graph.getState(THREAD)).next).toEqual(["tools"]);
  const events = [];
  const observers = [(event) => events.push(event)];
  const { messages } = await graph.invoke(new Command({ resume: "Yes." }), {
    ...THREAD,
    observers,
  });
  await graph.drain();
  expect(messages.map(({ text }) => text).slice(-2)).toEqual(["Yes.", "Done."]);
  expect(seen).toEqual(["model_request", "tools", "tools", "model_request"]);
  expect(events.at(-1).postState.messages.at(-1).text).toBe("Done.");
  expect(graph.checkpointer).toBeInstanceOf(MemorySaver);
});

test("a graph's state can be changed at an interrupt", async () => {
  const original = new StateGraph(Annotation.Root({ text: Annotation() }))
    .addNode("shout", ({ text }) => ({ text: text.toUpperCase() }))
    .addEdge(START, "shout")
    .compile({ checkpointer: new MemorySaver(), interruptBefore: ["shout"] });
  const { graph, seen } = watch(original);
  await graph.invoke({ text: "a" }, THREAD);
  await graph.updateState(THREAD, { text: "b" });
  expect(await graph.invoke(null, THREAD)).toEqual({ text: "B" });
  await graph.drain();
  expect(seen).toEqual(["shout"]);
  expect(graph).toBeInstanceOf(original.constructor);
});

const RUNS = {
  "streamEvents v2": (graph, input) =>
    Array.fromAsync(graph.streamEvents(input, { version: "v2" })),
  "streamEvents v3": async (graph, input) =>
    (await graph.streamEvents(input, { version: "v3" })).output,
  withConfig: (graph, input) => graph.withConfig({ tags: ["a"] }).invoke(input),
};

test.each(Object.keys(RUNS))("%s is observed, on a graph and on an agent", async (name) => {
  const agent = createAgent({ model: fakeModel().respond(new AIMessage("Done.")) });
  for (const [original, input, node] of [
    [createChain({ a: () => ({ log: ["Done."] }) }), {}, "a"],
    [agent, INPUT, "model_request"],
  ]) {
    const { graph, seen, spans } = watch(original);
    expect(JSON.stringify(await RUNS[name](graph, input))).toContain("Done.");
    await graph.drain();
    expect([seen, spans]).toEqual([[node], ["started", "completed"]]);
  }
});

test("each input of a batch is observed", async () => {
  const { graph, seen } = watch(createChain({ a: () => ({}) }));
  await graph.batch([{}, {}]);
  await graph.drain();
  expect(seen).toEqual(["a", "a"]);
});

test("what a timed-out drain left does not arrive during the next invocation", async () => {
  const gate = Promise.withResolvers();
  const seen = [];
  const graph = observe(
    createChain({ a: ({ count }) => (count === 2 ? setTimeout(5, gate.resolve()) : undefined) }),
  );
  graph.attachObserver((event) => {
    seen.push(`${event.preState.count} ${formatLabel(event)}`);
    return gate.promise;
  });
  await graph.invoke({ count: 1 });
  await expect.poll(() => seen).toHaveLength(1);
  const patient = graph.drain();
  expect(await graph.drain({ timeoutMs: 1 })).toBe(2);
  await graph.invoke({ count: 2 });
  expect([await patient, await graph.drain()]).toEqual([2, 0]);
  expect(seen).toEqual(["1 started a", "2 started a", "2 completed a"]);
});
