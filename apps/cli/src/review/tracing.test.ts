import { Annotation, START, StateGraph } from "@langchain/langgraph";
import { InputError } from "@revtrace/core";
import { observe } from "@revtrace/tracing";
import { expect, test } from "vitest";
import { startTracing } from "./tracing.ts";

async function traced(mode, env, { describe } = {}) {
  const lines = [];
  const tracing = await startTracing(mode, env, { write: (text) => lines.push(text), warn() {} });
  const builder = new StateGraph(Annotation.Root({ done: Annotation() }));
  builder.addNode("stage", () => ({})).addEdge(START, "stage");
  const graph = observe(builder.compile(), { describe });
  await graph.invoke({}, { observers: [tracing.observer] });
  await graph.drain();
  await tracing.shutdown();
  return { lines };
}

test("keeps untrusted text from the terminal and the CI runner", async () => {
  const path = "a b\n::error::x \u202e ##[group]";
  const node = () => ({ name: "\u001b[2Jstage", attributes: { path }, error: "no reply" });
  const { lines } = await traced("console", {}, { describe: { node } });
  expect(lines[0]).toContain("‹U+001B›[2Jstage");
  expect(lines[0]).toContain('error "no reply"');
  expect(lines[0]).toContain(String.raw`path="a b\n::error::x ‹U+202E› ##\[group]"`);
});

test("masks a key that an error quotes, even where the message is cut", async () => {
  const key = "an-unusual-shape-of-key";
  const node = () => ({ error: `${"x".repeat(185)} ${key}` });
  const { lines } = await traced("console", { OPENAI_API_KEY: key }, { describe: { node } });
  expect(lines[0]).toContain('x [key]"');
});

test("a bad variable is the user's input error", async () => {
  await expect(traced("otlp", { OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" })).rejects.toThrow(InputError);
});
