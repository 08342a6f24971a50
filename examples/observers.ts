// Three observers watch a draft → review (critique → revise) → finalize graph. It needs no key:
//   node --conditions=@revtrace/source examples/observers.ts
import { END, ReducedValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { InMemorySpanExporter } from "@opentelemetry/sdk-trace-base";
import { consoleTracer, MetricsCollector, OTelObserver, observe } from "@revtrace/tracing";
import { z } from "zod";

const Note = new StateSchema({
  topic: z.string(),
  text: z.string().default(""),
  objections: z.array(z.string()).default(() => []),
  edits: new ReducedValue(z.number().default(0), { reducer: (total, more) => total + more }),
});

// The subgraph has no `edits`. Sharing a reduced field would add its whole value to the parent's.
const Review = new StateSchema({ text: z.string(), objections: z.array(z.string()) });

const review = new StateGraph(Review)
  .addNode("critique", ({ text }) => ({
    objections: ["very", "really"].filter((filler) => text.includes(filler)),
  }))
  .addNode("revise", ({ text, objections }) => ({
    text: objections.reduce((revised, filler) => revised.replaceAll(`${filler} `, ""), text),
  }))
  .addEdge(START, "critique")
  .addEdge("critique", "revise")
  .compile();

const graph = observe(
  new StateGraph(Note)
    .addNode("draft", ({ topic }) => ({ text: `${topic} are really very useful`, edits: 1 }))
    .addNode("review", review)
    .addNode("finalize", ({ text }) => ({ text: `${text}.`, edits: 1 }))
    .addEdge(START, "draft")
    .addEdge("draft", "review")
    .addEdge("review", "finalize")
    .addEdge("finalize", END)
    .compile({ name: "write_note" }),
);

// These two watch every invocation.
const exporter = new InMemorySpanExporter();
graph.attachObserver(consoleTracer());
graph.attachObserver(new OTelObserver({ exporter }));

// This one watches a single call.
const metrics = new MetricsCollector();
const { text } = await graph.invoke({ topic: "Observers" }, { observers: [metrics] });

// The graph doesn't wait for its observers, so wait for them before reading what they saw.
const undelivered = await graph.drain({ timeoutMs: 2000 });

const { events, errors, order } = metrics.snapshot();
const spans = exporter.getFinishedSpans().map((span) => span.name);
console.log(`result: ${text}`);
console.log(`metrics: ${events} events, ${errors} errors, ${undelivered} undelivered`);
console.log(`order: ${order.join(" → ")}`);
console.log(`spans: ${spans.join(", ")}`);
