import type { IncomingHttpHeaders } from "node:http";
import { parseJson } from "@revtrace/core/internal";
import { createParser } from "eventsource-parser";
import { z } from "zod";

export type Json = Record<string, unknown>;

/** Gives the body that a plain request would have got, or undefined if the stream ended early. */
export type JoinEvents = (events: Json[]) => Json | undefined;

/** The event that stands for `data: [DONE]`. */
export const DONE: Json = {};

export interface Stream {
  events: Json[];
  /** An event can't be read, so part of the reply is missing. */
  isBroken: boolean;
  /** The first error event, as the response that it would have been before the stream began. */
  failure: { status: number; body: string } | undefined;
}

export function isJson(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for a body that is no stream. Servers mislabel both kinds, so the text comes first. */
export function readEvents(text: string, headers: IncomingHttpHeaders): Stream | undefined {
  const whole = parseJson(text);
  if (isJson(whole) && whole.done !== false) return undefined;
  const values = Array.isArray(whole) ? whole : splitEvents(text);
  const events = values.filter(isJson);
  if (events.length === 0 && !/stream|ndjson/.test(headers["content-type"] ?? "")) return undefined;
  const error = events.map(findError).find(Boolean);
  return {
    events,
    isBroken: events.length < values.length,
    failure: error ? { status: statusOf(error), body: JSON.stringify({ error }) } : undefined,
  };
}

/** Reads server-sent events, or a JSON object on each line. */
function splitEvents(text: string): unknown[] {
  const values: unknown[] = [];
  const addError = (data: string): void => {
    const said = parseJson(data) ?? data;
    values.push({ error: (isJson(said) && said.error) || said || "An error event" });
  };
  createParser({
    onEvent({ event, data }) {
      if (event === "error") addError(data);
      else if (data.trim() === "[DONE]") values.push(DONE);
      else if (data.trim() && event !== "ping") values.push(parseJson(data));
    },
    onError({ field, value = "", line = "" }) {
      // llama.cpp gives its errors a field of their own.
      if (field === "error") addError(value);
      else if (line.startsWith("{")) values.push(parseJson(line));
    },
  }).feed(`${text}\n\n`);
  return values;
}

function findError(event: Json): unknown {
  if (event.type === "response.failed") {
    return (isJson(event.response) && event.response.error) || "The response failed.";
  }
  const [choice] = Array.isArray(event.choices) ? event.choices : [];
  return event.error || choice?.error || ([event.type, event.object].includes("error") && event);
}

const ErrorStatus = z.coerce.number().int().min(400).max(599);

function statusOf(error: unknown): number {
  const { code, status_code, type } = isJson(error) ? error : ({} as Json);
  const stated = ErrorStatus.safeParse(status_code ?? code).data;
  if (stated) return stated;
  if (/rate_limit/.test(`${type} ${code}`)) return 429;
  return /invalid_(request|prompt)/.test(`${type} ${code}`) ? 400 : 500;
}
