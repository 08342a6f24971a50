export { type ConsoleTracerOptions, consoleTracer } from "./console-tracer.ts";
export { type Metrics, MetricsCollector, type NodeMetrics } from "./metrics-collector.ts";
export {
  type ObservableGraph,
  type ObservedGraph,
  type ObserveOptions,
  observe,
} from "./observe.ts";
export type {
  Describe,
  Measured,
  NodeEvent,
  Observer,
  ObserverFunction,
  ObserverObject,
} from "./observer.ts";
export { OTelObserver } from "./otel-observer.ts";
export type { OTelObserverOptions } from "./otel-writer.ts";
export type { Phase, SpanDescription, SpanEvent } from "./span.ts";
export { reportWait, type Wait } from "./wait.ts";
