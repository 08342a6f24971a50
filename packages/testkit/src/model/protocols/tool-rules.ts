import type { ToolCall } from "../script.ts";

/** Stands for the opaque reasoning that a provider wants back beside its model's calls. */
export const SIGNATURE = "c2NyaXB0ZWQgcmVhc29uaW5n";

/** One message's part in tool calling, by the calls' ids or, without ids, their names. */
export interface ToolStep {
  calls: string[];
  results: string[];
}

/** Each call needs one result, before anything else is said. */
export function pairingObjections(steps: ToolStep[]): string[] {
  const open: string[] = [];
  for (const { calls, results } of steps) {
    for (const result of results) {
      if (!open.includes(result)) return [`The result for '${result}' follows no such call.`];
      open.splice(open.indexOf(result), 1);
    }
    if (results.length === 0 && open.length > 0) break;
    open.push(...calls);
  }
  return open.map((call) => `The call '${call}' must be followed by its result.`);
}

export function objectIf(broken: unknown, objection: string): string[] {
  return broken ? [objection] : [];
}

export function argumentText({ args }: ToolCall): string {
  return typeof args === "string" ? args : JSON.stringify(args);
}

export function findMalformed(calls: ToolCall[]): ToolCall | undefined {
  return calls.find(({ args }) => typeof args === "string");
}
