import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout } from "node:timers/promises";
import { CallbackManager } from "@langchain/core/callbacks/manager";
import { describe, expect, test } from "vitest";
import { observe } from "./index.ts";
import { createChain, formatLabel } from "./testing.ts";

const ALL = ["started a", "completed a", "started b", "completed b"];
const twoNodes = () => createChain({ a: () => ({ log: ["a"] }), b: () => ({ log: ["b"] }) });
const never = () => new Promise(() => {});

function recorder() {
  const seen = [];
  return Object.assign((event) => seen.push(formatLabel(event)), { seen });
}

test("attached observers get each event before those passed to the call", async () => {
  const seen = [];
  const graph = observe(createChain({ a: () => ({}) }));
  graph.attachObserver(async ({ phase }) => seen.push(await setTimeout(2, `attached ${phase}`)));
  await graph.invoke({}, { observers: [{ onEvent: ({ phase }) => seen.push(`passed ${phase}`) }] });
  await graph.drain();
  await graph.invoke({});
  await graph.drain();
  expect(seen).toEqual([
    ...["attached started", "passed started", "attached completed", "passed completed"],
    ...["attached started", "attached completed"],
  ]);
});

test("an observer subscribes to the phases it wants", async () => {
  const [started, completed] = [recorder(), recorder()];
  const graph = observe(twoNodes());
  graph.attachObserver(started, { phases: ["started"] });
  await graph.invoke({}, { observers: [{ phases: ["completed"], onEvent: completed }] });
  await graph.drain();
  expect(started.seen).toEqual(["started a", "started b"]);
  expect(completed.seen).toEqual(["completed a", "completed b"]);
});

test("something that could never get an event is refused", async () => {
  const graph = observe(twoNodes());
  expect(() => graph.attachObserver({})).toThrow("must be a function, or an object");
  expect(() => graph.attachObserver(() => {}, { phases: ["done"] })).toThrow("phases must list");
  await expect(graph.invoke({}, { observers: [undefined] })).rejects.toThrow("must be a function");
});

test("an observer removed mid-run gets the rest of its pair and no more", async () => {
  const observer = recorder();
  const graph = observe(createChain({ a: () => handle.remove(), b: () => ({}) }));
  const handle = graph.attachObserver(observer);
  await graph.invoke({});
  await graph.invoke({});
  await graph.drain();
  expect(observer.seen).toEqual(["started a", "completed a"]);
});

test("with nobody watching, the graph runs without callbacks", async () => {
  const graph = observe(
    createChain({ a: (_, { callbacks }) => ({ count: callbacks?.handlers.length }) }),
  );
  expect((await graph.invoke({})).count ?? 0).toBe(0);
  expect((await graph.invoke({}, { observers: [() => {}] })).count).toBe(1);
});

test("the graph ends while a slow observer still waits, and drain waits for it", async () => {
  const gate = Promise.withResolvers();
  const observer = recorder();
  const graph = observe(twoNodes());
  graph.attachObserver((event) => gate.promise.then(() => observer(event)));
  expect((await graph.invoke({})).log).toEqual(["a", "b"]);
  expect(await graph.drain({ timeoutMs: 10 })).toBe(4);
  gate.resolve();
  expect(await graph.drain({ timeoutMs: 30_000 })).toBe(0);
  expect(observer.seen).toEqual(ALL);
});

test("a hanging observer holds up its own invocation's events only", async () => {
  const observer = recorder();
  const graph = observe(twoNodes());
  await graph.invoke({}, { observers: [({ step }) => step === 1 && never()] });
  await graph.invoke({}, { observers: [observer] });
  await expect.poll(() => observer.seen).toEqual(ALL);
  expect(await graph.drain({ timeoutMs: 10 })).toBe(2);
});

test("observers that throw or reject give one warning each, and others go on", async () => {
  const warnings = [];
  const observer = recorder();
  const graph = observe(twoNodes(), { onWarning: (message) => warnings.push(message) });
  const throws = () => JSON.parse("{}").missing.field;
  const observers = [throws, () => Promise.reject("full disk"), observer];
  expect((await graph.invoke({}, { observers })).log).toEqual(["a", "b"]);
  expect(await graph.drain()).toBe(0);
  expect(observer.seen).toEqual(ALL);
  expect(warnings).toEqual([
    expect.stringContaining("An observer failed: Cannot read"),
    "An observer failed: full disk",
  ]);
});

test("concurrent invocations keep their own steps, states and observers", async () => {
  const graph = observe(
    createChain({ a: ({ count }) => setTimeout(10 - count, {}), b: () => ({}) }),
  );
  const runs = Array.from({ length: 10 }, () => []);
  await Promise.all(
    runs.map((events, count) => graph.invoke({ count }, { observers: [(e) => events.push(e)] })),
  );
  await graph.drain();
  runs.forEach((events, count) => {
    expect(events.map(({ step, preState }) => [step, preState.count])).toEqual(
      [0, 0, 1, 1].map((step) => [step, count]),
    );
  });
  expect(new Set(runs.flat().map(({ invocationId }) => invocationId)).size).toBe(10);
});

test("observers run in the caller's context, where OpenTelemetry keeps the active span", async () => {
  const storage = new AsyncLocalStorage();
  const seen = new Set();
  const graph = observe(twoNodes());
  graph.attachObserver(({ preState }) => seen.add(`${preState.count} ${storage.getStore()}`));
  await Promise.all([1, 2].map((count) => storage.run(count, () => graph.invoke({ count }))));
  await graph.drain();
  expect(seen).toEqual(new Set(["1 1", "2 2"]));
});

test("an observed graph inside another reports to its own observers", async () => {
  const [inside, outside] = [recorder(), recorder()];
  const inner = observe(twoNodes());
  const outer = observe(
    createChain({ a: (state) => inner.invoke(state, { observers: [inside] }) }),
  );
  await outer.invoke({}, { observers: [outside] });
  await Promise.all([inner.drain(), outer.drain()]);
  expect(inside.seen).toEqual(ALL);
  expect(outside.seen).toEqual(["started a", "completed a"]);
});

test.each(["list", "manager"])("the caller's callbacks still run, given as a %s", async (form) => {
  const names = [];
  const handler = { awaitHandlers: true, handleChainStart: (...args) => names.push(args[7]) };
  const callbacks = form === "list" ? [handler] : CallbackManager.fromHandlers(handler);
  const observer = recorder();
  const graph = observe(twoNodes());
  await graph.invoke({}, { callbacks, observers: [observer] });
  await graph.drain();
  expect(names).toEqual(expect.arrayContaining(["a", "b"]));
  expect(observer.seen).toEqual(ALL);
  expect(callbacks.handlers ?? callbacks).toHaveLength(1);
});

describe("stream", () => {
  test("gives the graph's chunks and the same events", async () => {
    const observer = recorder();
    const graph = observe(twoNodes());
    const stream = await graph.stream({}, { streamMode: "updates", observers: [observer] });
    expect(await Array.fromAsync(stream)).toEqual([{ a: { log: ["a"] } }, { b: { log: ["b"] } }]);
    await graph.drain();
    expect(observer.seen).toEqual(ALL);
  });

  test("throws the graph's error after the chunks before it", async () => {
    const graph = observe(
      createChain({ a: () => ({}), b: () => Promise.reject(new Error("boom")) }),
    );
    const chunks = [];
    const read = async () => {
      const config = { streamMode: "updates", observers: [() => {}] };
      for await (const chunk of await graph.stream({}, config)) chunks.push(chunk);
    };
    await expect(read()).rejects.toThrow("boom");
    expect(chunks).toEqual([{ a: {} }]);
  });

  test("aborts the graph and completes the running node when the reader leaves", async () => {
    const events = [];
    const running = Promise.withResolvers();
    const stuck = (_, { signal }) => {
      running.resolve(signal);
      return never();
    };
    const graph = observe(createChain({ a: () => ({}), stuck }));
    const stream = await graph.stream({}, { observers: [(event) => events.push(event)] });
    for await (const _ of stream) if (await running.promise) break;
    await graph.drain();
    expect((await running.promise).aborted).toBe(true);
    expect(events.at(-1)).toMatchObject({ namespace: ["stuck"], error: { name: "AbortError" } });
  });
});
