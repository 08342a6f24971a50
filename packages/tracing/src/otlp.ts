export { CollectorSettingError } from "./otlp/collector.ts";
export { startTracing, type Tracing, type TracingOutput } from "./otlp/start.ts";
