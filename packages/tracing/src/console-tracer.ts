import { summarizeError } from "./errors.ts";
import type { NodeEvent, ObserverFunction } from "./observer.ts";

export interface ConsoleTracerOptions {
  /** Gets each line with its line feed. Default: stderr. */
  write?: (line: string) => void;
}

/** An observer that prints one line for each node boundary. It names fields, never their values. */
export function consoleTracer({
  write = (line) => process.stderr.write(line),
}: ConsoleTracerOptions = {}): ObserverFunction {
  return (event) => write(`[step ${event.step}] ${formatSubject(event)} ${formatOutcome(event)}\n`);
}

function formatSubject({ namespace, fanOutIndex, attempt }: NodeEvent): string {
  const branch = fanOutIndex === undefined ? "" : `[${fanOutIndex}]`;
  return `${namespace.join(".")}${branch}${attempt > 1 ? ` (attempt ${attempt})` : ""}`;
}

function formatOutcome({ measured, error, interrupted, changedFields }: NodeEvent): string {
  if (!measured) return "started";
  const duration = `${Math.round(measured.latencyMs)} ms`;
  if (error !== undefined) return `failed after ${duration}: ${summarizeError(error)}`;
  if (interrupted) return `interrupted after ${duration}`;
  return `completed in ${duration}, changed ${changedFields?.join(", ") || "nothing"}`;
}
