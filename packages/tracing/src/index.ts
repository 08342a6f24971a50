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
  Phase,
  SpanDescription,
} from "./observer.ts";
export { OTelObserver, type OTelObserverOptions } from "./otel-observer.ts";
export type { SpanEvent } from "./span.ts";
export { reportWait, type Wait } from "./wait.ts";
