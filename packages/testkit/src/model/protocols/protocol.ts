import { z } from "zod";
import type { Failure, ModelRequest, ServedProvider, ToolCall, Usage } from "../script.ts";

export const JsonObject = z.record(z.string(), z.unknown());
export type JsonObject = z.infer<typeof JsonObject>;

export interface Prompt {
  model: string;
  messages: { role: string; text: string }[];
  schemaName: string | undefined;
  tools: string[];
  forbidsCalls: boolean;
  stream: boolean;
  /** Why the real service would answer 400. */
  objections: string[];
}

export interface Completion {
  id: string;
  provider: ServedProvider;
  request: ModelRequest;
  model: string;
  text: string;
  toolCalls: ToolCall[];
  ending: "stop" | "tool_call" | "cut_off" | "refused";
  usage: Usage | null;
}

export interface Payload {
  status?: number;
  headers: Record<string, string>;
  body: string;
}

/** One provider's wire format. */
export interface Protocol {
  name: ModelRequest["protocol"];
  path: RegExp;
  /** Throws a `ZodError` on a body of the wrong shape. */
  read(body: JsonObject, target: { provider: ServedProvider; path: string }): Prompt;
  answer(completion: Completion, stream: boolean): Payload;
  fail(failure: Failure & { message: string }, provider: ServedProvider): Payload;
}

const Block = z.looseObject({ text: z.string().optional() });

/** A string or a list of blocks, read as its text. */
export const Text = z
  .union([z.string(), z.array(Block)])
  .nullish()
  .transform((content) =>
    Array.isArray(content) ? content.flatMap(({ text }) => text ?? []).join("\n") : (content ?? ""),
  );

export const TitledSchema = z.looseObject({ title: z.string().optional() });

export function json(value: unknown, headers: Record<string, string> = {}): Payload {
  return {
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(value),
  };
}

/** An event with a `type` is named after it; a string is sent as it is. */
export function eventStream(events: (JsonObject | string)[]): Payload {
  const frames = events.map((event) => {
    if (typeof event === "string") return `data: ${event}\n\n`;
    return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  });
  return { headers: { "content-type": "text/event-stream" }, body: frames.join("") };
}

export function unsupportedParameters(body: JsonObject, names: string[]): string[] {
  return names.filter((name) => name in body).map((name) => `Unsupported parameter: '${name}'.`);
}
