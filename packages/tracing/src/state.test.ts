import { AIMessage } from "@langchain/core/messages";
import {
  Annotation,
  MessagesAnnotation,
  Overwrite,
  ReducedValue,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { createChain, watch } from "./testing.ts";

/** A graph whose nodes return the given updates in turn. */
function updating(schema, updates) {
  const builder = new StateGraph(schema);
  updates.forEach((update, index) => {
    builder
      .addNode(`n${index}`, () => update)
      .addEdge(index ? `n${index - 1}` : START, `n${index}`);
  });
  return builder.compile();
}

const reducing = (reducer, initial) =>
  Annotation.Root({ value: Annotation({ reducer, default: initial }) });

test("StateSchema's reducers and Overwrite apply", async () => {
  const schema = new StateSchema({
    total: new ReducedValue(z.number().default(10), { reducer: (a, b) => a + b }),
  });
  const updates = [{ total: 5 }, { total: new Overwrite(1) }, { total: 0, unknown: 1 }];
  const { completed } = await watch(updating(schema, updates));
  expect(completed.map(({ postState, changedFields }) => [postState, changedFields])).toEqual([
    [{ total: 15 }, ["total"]],
    [{ total: 1 }, ["total"]],
    [{ total: 1 }, []],
  ]);
});

test("messages are merged as the graph merges them", async () => {
  const updates = [
    { messages: [{ role: "user", content: [{ type: "text", text: "hi" }], id: "1" }] },
    { messages: [new AIMessage({ content: "draft", id: "2" })] },
    { messages: [new AIMessage({ content: "final", id: "2" })] },
  ];
  const { result, completed } = await watch(updating(MessagesAnnotation, updates));
  const texts = ({ messages }) => messages.map((message) => message.text);
  expect(completed.map(({ postState }) => texts(postState))).toEqual([
    ["hi"],
    ["hi", "draft"],
    texts(result),
  ]);
});

test("a node that returns nothing changes nothing, even with a field named output", async () => {
  const schema = Annotation.Root({ output: Annotation() });
  const { completed } = await watch(updating(schema, [undefined, { output: [1] }]), {
    output: "x",
  });
  expect(completed.map(({ postState }) => postState.output)).toEqual(["x", [1]]);
});

test("a reducer that adds in place leaves each event with the state of its own time", async () => {
  const schema = reducing(
    (list, item) => Object.assign(list, { [list.length]: item }),
    () => [],
  );
  const { result, completed } = await watch(updating(schema, [{ value: "a" }, { value: "b" }]));
  expect(result.value).toEqual(["a", "b"]);
  expect(completed.map(({ preState, postState }) => [preState.value, postState.value])).toEqual([
    [[], ["a"]],
    [["a"], ["a", "b"]],
  ]);
});

const mutatingReducers = {
  "a nested list": [
    (groups, key) => {
      groups[key] ??= [];
      groups[key].push(key);
      return groups;
    },
    () => ({}),
  ],
  "objects in a Map": [
    (counts, key) => {
      if (!counts.has(key)) counts.set(key, { n: 0 });
      counts.get(key).n += 1;
      return counts;
    },
    () => new Map(),
  ],
  "a Set": [(seen, key) => seen.add(`${key}${seen.size}`), () => new Set()],
  "a structured clone": [(list, key) => [...structuredClone(list), key], () => []],
};

test.each(Object.keys(mutatingReducers))("watching never changes a result: %s", async (name) => {
  const keys = fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(keys, async (values) => {
    const updates = values.map((value) => ({ value }));
    const graph = updating(reducing(...mutatingReducers[name]), updates);
    const { result, completed } = await watch(graph);
    expect(result).toEqual(await graph.invoke({}));
    expect(completed.at(-1).postState).toEqual(result);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("a reducer that refuses an update gives the node its error", async () => {
  const refuse = () => {
    throw new RangeError("too much");
  };
  const { result, completed } = await watch(
    updating(
      reducing(refuse, () => 0),
      [{ value: 1 }],
    ),
  );
  expect(result).toBeInstanceOf(RangeError);
  expect(completed[0].error).toEqual(result);
  expect(completed[0].postState).toBeUndefined();
});

test("events share the state's objects instead of copying them", async () => {
  const [big, entry, added] = [{ units: [] }, { nested: {} }, { nested: {} }];
  const { completed } = await watch(createChain({ a: () => ({ log: [added] }) }), {
    count: big,
    log: [entry],
  });
  expect(completed[0].postState.count).toBe(big);
  expect(completed[0].postState.log[0]).toBe(entry);
  expect(completed[0].postState.log[1]).toBe(added);
});
