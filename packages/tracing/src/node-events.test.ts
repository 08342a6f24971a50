import { setTimeout } from "node:timers/promises";
import {
  Command,
  entrypoint,
  interrupt,
  MemorySaver,
  Send,
  START,
  StateGraph,
  task,
} from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { Counter, createChain, formatLabel, watch } from "./testing.ts";

const retryPolicy = { maxAttempts: 3, initialInterval: 1, jitter: false, logWarning: false };
const never = () => new Promise(() => {});

test("each node gives one pair of events that share a step", async () => {
  const graph = createChain({ a: () => ({ count: 1 }), b: () => ({ log: ["b"] }) });
  const { events } = await watch(graph, { count: 0 });
  expect(events.map((event) => [formatLabel(event), event.step, event.attempt])).toEqual([
    ["started a", 0, 1],
    ["completed a", 0, 1],
    ["started b", 1, 1],
    ["completed b", 1, 1],
  ]);
  expect(events[0]).not.toHaveProperty("postState");
  expect(events[3]).toMatchObject({
    preState: { count: 1, log: [] },
    postState: { count: 1, log: ["b"] },
    changedFields: ["log"],
  });
  expect(events[3]).not.toHaveProperty("error");
});

test("each retry is an attempt of its own, with an error or a state", async () => {
  let calls = 0;
  const flaky = () => {
    if (++calls < 3) throw new Error(`failure ${calls}`);
    return { count: calls };
  };
  const builder = new StateGraph(Counter).addNode("a", flaky, { retryPolicy }).addEdge(START, "a");
  const { events, completed } = await watch(builder.compile());
  expect(events.map(({ step }) => step)).toEqual([0, 0, 1, 1, 2, 2]);
  expect(completed.map((each) => [each.attempt, each.error?.message, each.postState])).toEqual([
    [1, "failure 1", undefined],
    [2, "failure 2", undefined],
    [3, undefined, { count: 3, log: [] }],
  ]);
});

test("a turn of a loop is no retry", async () => {
  const graph = new StateGraph(Counter)
    .addNode("a", ({ count }) => ({ count: count + 1 }))
    .addEdge(START, "a")
    .addConditionalEdges("a", ({ count }) => (count < 3 ? "a" : "__end__"))
    .compile();
  const { completed } = await watch(graph, { count: 0 });
  expect(completed.map(({ attempt, postState }) => `${attempt} ${postState.count}`)).toEqual([
    "1 1",
    "1 2",
    "1 3",
  ]);
});

describe("subgraphs", () => {
  const around = (name, node, options) =>
    new StateGraph(Counter).addNode(name, node, options).addEdge(START, name).compile();

  test("their nodes have the wrappers in their namespace, and wrappers give no events", async () => {
    const { events } = await watch(
      around("outer", around("inner", createChain({ a: () => ({}) }))),
    );
    expect(events.map(formatLabel)).toEqual(["started outer.inner.a", "completed outer.inner.a"]);
  });

  test("one that a function calls stays hidden unless it is declared", async () => {
    const inner = createChain({ call: () => ({}) });
    const call = (state) => inner.invoke(state);
    expect((await watch(around("call", call))).completed.map(formatLabel)).toEqual([
      "completed call",
    ]);
    const declared = await watch(around("call", call, { subgraphs: [inner] }));
    expect(declared.completed.map(formatLabel)).toEqual(["completed call.call"]);
  });

  test("a pool's metadata gives the fan-out index, and a nearer Send overrides it", async () => {
    const unit = new StateGraph(Counter)
      .addNode("first", ({ count }) => setTimeout(9 - count * 3, {}))
      .addNode("sent", () => ({}))
      .addEdge(START, "first")
      .addConditionalEdges("first", () => [new Send("sent", {})])
      .compile();
    const pool = async (_, config) => {
      const run = (count) =>
        unit.invoke({ count }, { ...config, metadata: { ...config.metadata, fanOutIndex: count } });
      await Promise.all([1, 2, 3].map(run));
    };
    const { completed } = await watch(around("pool", pool, { subgraphs: [unit] }));
    const of = (name) => completed.filter(({ namespace }) => namespace[1] === name);
    expect(
      of("first")
        .map((each) => `${each.fanOutIndex} ${each.preState.count}`)
        .sort(),
    ).toEqual(["1 1", "2 2", "3 3"]);
    expect(of("sent").map(({ fanOutIndex }) => fanOutIndex)).toEqual([0, 0, 0]);
    expect(new Set(completed.map(({ attempt }) => attempt))).toEqual(new Set([1]));
  });

  test("a Send's index reaches the nodes of the subgraph that it starts", async () => {
    const graph = new StateGraph(Counter)
      .addNode("each", createChain({ a: ({ count }) => ({ log: [`${count}`] }) }))
      .addConditionalEdges(START, () =>
        [new Send("each", { count: 7 })].concat(new Send("each", {})),
      )
      .compile();
    const { completed } = await watch(graph);
    expect(completed.map((each) => [each.fanOutIndex, each.postState.log]).sort()).toEqual([
      [0, ["7"]],
      [1, ["undefined"]],
    ]);
  });

  test("a command for the parent graph is no error", async () => {
    const jump = () => new Command({ graph: Command.PARENT, goto: "b", update: { count: 5 } });
    const graph = new StateGraph(Counter)
      .addNode("sub", createChain({ jump }), { ends: ["b"] })
      .addNode("b", () => ({}))
      .addEdge(START, "sub")
      .compile();
    const { completed } = await watch(graph, { count: 0 });
    expect(completed.map((each) => [formatLabel(each), each.error, each.postState.count])).toEqual([
      ["completed sub.jump", undefined, 0],
      ["completed b", undefined, 5],
    ]);
  });

  test("a hidden graph's command for its parent is the update of the node that called it", async () => {
    const inner = createChain({
      jump: () => new Command({ graph: Command.PARENT, update: { count: 5 } }),
    });
    const { result, completed } = await watch(around("call", (state) => inner.invoke(state)));
    expect(result.count).toBe(5);
    expect(completed.map(({ postState }) => postState)).toEqual([result]);
  });
});

test("a command updates the state and jumps", async () => {
  const graph = new StateGraph(Counter)
    .addNode("a", () => new Command({ goto: "c", update: { log: ["a"] } }), { ends: ["b", "c"] })
    .addNode("b", () => ({}))
    .addNode("c", () => [new Command({ update: { log: ["c"] } }), { log: ["d"], count: 1 }])
    .addEdge(START, "a")
    .compile();
  const { result, completed } = await watch(graph);
  expect(result).toEqual({ count: 1, log: ["a", "c", "d"] });
  expect(completed.map(({ postState }) => postState)).toEqual([{ log: ["a"] }, result]);
});

test("an interrupt completes the node without an error, and the resumed run repeats it", async () => {
  const graph = new StateGraph(Counter)
    .addNode("ask", () => ({ count: interrupt("How many?") }))
    .addEdge(START, "ask")
    .compile({ checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: "1" } };

  const paused = await watch(graph, { count: 0 }, config);
  expect(paused.result.__interrupt__).toHaveLength(1);
  expect(paused.completed).toMatchObject([{ interrupted: true, postState: { count: 0 } }]);
  expect(paused.completed[0].error).toBeUndefined();

  const resumed = await watch(graph, new Command({ resume: 4 }), config);
  expect(resumed.completed).toMatchObject([{ interrupted: undefined, postState: { count: 4 } }]);
});

test("a functional entrypoint is one node", async () => {
  const double = task("double", async (n) => n * 2);
  const { result, events } = await watch(
    entrypoint("main", (n) => double(n)),
    21,
  );
  expect(result).toBe(42);
  expect(events.map(formatLabel)).toEqual(["started main", "completed main"]);
});

describe("every started gets its completed", () => {
  test("when the invocation is aborted", async () => {
    const controller = new AbortController();
    const stuck = () => {
      controller.abort(new Error("Ctrl-C"));
      return never();
    };
    const { result, events } = await watch(
      createChain({ stuck }),
      {},
      { signal: controller.signal },
    );
    expect(result).toBeInstanceOf(Error);
    expect(events.map(formatLabel)).toEqual(["started stuck", "completed stuck"]);
    expect(events[1].error).toBeInstanceOf(Error);
  });

  test("when a parallel node fails", async () => {
    const graph = new StateGraph(Counter)
      .addNode("stuck", never)
      .addNode("fails", () => setTimeout(5).then(() => Promise.reject(new Error("boom"))))
      .addEdge(START, "stuck")
      .addEdge(START, "fails")
      .compile();
    const { result, events, completed } = await watch(graph);
    expect(result.message).toBe("boom");
    expect(events).toHaveLength(4);
    expect(completed.map(({ error }) => error instanceof Error)).toEqual([true, true]);
  });

  test("when a node times out and is retried", async () => {
    let calls = 0;
    const graph = new StateGraph(Counter)
      .addNode("a", () => (++calls === 1 ? never() : {}), { retryPolicy, timeout: 250 })
      .addEdge(START, "a")
      .compile();
    const { events, completed } = await watch(graph);
    expect(events.map(({ step }) => step)).toEqual([0, 0, 1, 1]);
    expect(completed.map(({ error }) => error instanceof Error)).toEqual([true, false]);
  });
});
