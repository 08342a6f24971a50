import type { IncomingHttpHeaders } from "node:http";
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
  maxOutputTokens: ModelRequest["maxOutputTokens"];
  effort: ModelRequest["effort"];
  /** Why the real service would answer 400. */
  objections: string[];
}

export interface Completion {
  id: string;
  provider: ServedProvider;
  request: ModelRequest;
  model: string;
  text: string;
  thinking: string;
  commentary: string;
  toolCalls: ToolCall[];
  ending: "stop" | "tool_call" | "cut_off" | "refused";
  usage: Usage | null;
}

export interface Payload {
  status?: number;
  headers: Record<string, string>;
  body: string;
}

export interface Stream {
  headers: Record<string, string>;
  /** Latin-1 for a binary stream, whose events have a character for each byte. */
  encoding?: BufferEncoding;
  /** The events that carry the reply, and those that end it. */
  content: string[];
  ending: string[];
  /** Turns an error's body into an event. */
  frameError(body: string): string;
}

/** Where a request came in, and with what. */
export interface Arrival {
  provider: ServedProvider;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
}

/** One provider's wire format. */
export interface Protocol {
  name: ModelRequest["protocol"];
  path: RegExp;
  /** Throws a `ZodError` on a body of the wrong shape. */
  read(body: JsonObject, arrival: Arrival): Prompt;
  answer(completion: Completion, stream: boolean): Payload | Stream;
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

type Event = JsonObject | string;

/** An event with a `type` is named after it; a string is sent as it is. */
function frame(event: Event): string {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

export function eventStream(content: Event[], ending: Event[]): Stream {
  return {
    headers: { "content-type": "text/event-stream" },
    content: content.map(frame),
    ending: ending.map(frame),
    frameError: (body) => frame(JSON.parse(body)),
  };
}

/** Cuts a text in three, so that a client must join what it is streamed. */
export function toPieces(text: string): string[] {
  const letters = [...text];
  const size = Math.ceil(letters.length / 3);
  return [0, 1, 2].map((at) => letters.slice(at * size, (at + 1) * size).join("")).filter(Boolean);
}

export function unsupportedParameters(body: JsonObject, names: string[]): string[] {
  return names.filter((name) => name in body).map((name) => `Unsupported parameter: '${name}'.`);
}
