import { Send, START, StateGraph } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { consoleTracer, observe } from "./index.ts";
import { Counter } from "./testing.ts";

test("a failure, a retry and a fan-out each stay on one harmless line", async () => {
  let calls = 0;
  const flaky = () => (++calls === 1 ? Promise.reject(new Error("\u001b[2Jgone\nmore")) : {});
  const retryPolicy = { initialInterval: 1, jitter: false, logWarning: false };
  const graph = observe(
    new StateGraph(Counter)
      .addNode("work", flaky, { retryPolicy })
      .addConditionalEdges(START, () => [new Send("work", {})])
      .compile(),
  );
  const lines = [];
  await graph.invoke({}, { observers: [consoleTracer({ write: (line) => lines.push(line) })] });
  await graph.drain();
  expect(lines.map((line) => line.replace(/\d+ ms/, "N ms"))).toEqual([
    "[step 0] work[0] started\n",
    "[step 0] work[0] failed after N ms:  [2Jgone\n",
    "[step 1] work[0] (attempt 2) started\n",
    "[step 1] work[0] (attempt 2) completed in N ms, changed nothing\n",
  ]);
});
