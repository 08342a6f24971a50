import { expect, test } from "vitest";
import { MetricsCollector, observe } from "./index.ts";
import { createChain, reply, ScriptedModel } from "./testing.ts";

test("it adds up events, errors, time and tokens, and leaves unknown tokens undefined", async () => {
  const model = new ScriptedModel(() => reply(10, 3));
  const graph = observe(
    createChain({
      ask: () => model.batch(["one", "two"]).then(() => ({})),
      fail: () => Promise.reject(new Error("boom")),
    }),
  );
  const collector = new MetricsCollector();
  graph.attachObserver(collector);
  for (let run = 0; run < 2; run++) await expect(graph.invoke({})).rejects.toThrow("boom");
  await graph.drain();

  const metrics = collector.snapshot();
  expect(metrics).toMatchObject({
    events: 8,
    attempts: 4,
    errors: 2,
    inputTokens: 40,
    outputTokens: 12,
    order: ["ask", "fail", "ask", "fail"],
    namespaces: {
      ask: { attempts: 2, errors: 0, inputTokens: 40, outputTokens: 12 },
      fail: { attempts: 2, errors: 2, inputTokens: undefined, outputTokens: undefined },
    },
  });
  const { ask, fail } = metrics.namespaces;
  expect(ask.latencyMs).toBeGreaterThan(0);
  expect(metrics.latencyMs).toBeCloseTo(ask.latencyMs + fail.latencyMs);
});
