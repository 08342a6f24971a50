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
export type { SpanEvent } from "./span.ts";
export { reportWait, type Wait } from "./wait.ts";
