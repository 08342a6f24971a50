import { parseJson } from "@revtrace/core/internal";
import { z } from "zod";
import type { HttpError } from "./post-json.ts";

/** What a server said about a request that it did not answer. */
export interface Complaint {
  status: number;
  message: string;
  /** The message, after its machine-readable names for the error, with no commas in its numbers. */
  said: string;
  retryAfterMs: number | undefined;
  /** Groq answers an off-schema reply with a 400 that holds the reply. */
  failedGeneration: string | undefined;
}

const Text = z.string().optional().catch(undefined);

/** Google gives a list of these, and Anthropic one. */
const Detail = z.object({
  error_code: Text,
  reason: Text,
  retryDelay: Text,
  violations: z.array(z.object({ quotaId: Text })).catch([]),
});

const Fields = z.object({
  message: Text,
  detail: Text,
  type: Text,
  code: z.union([z.string(), z.number()]).optional().catch(undefined),
  param: Text,
  failed_generation: Text,
  details: z.union([z.array(Detail), Detail.transform((one) => [one])]).catch([]),
});

const ErrorBody = z.union([
  z.object({ error: z.string() }).transform(({ error }) => Fields.parse({ message: error })),
  z.object({ error: Fields }).transform(({ error }) => error),
  Fields,
]);

function retryAfterMs({ headers }: HttpError, retryDelay: string | undefined): number | undefined {
  const header = headers["retry-after"] ?? "";
  const wait = [
    Number.parseFloat(String(headers["retry-after-ms"])),
    header ? Number(header) * 1000 : Number.NaN,
    // A date in the past only shows that the clocks differ.
    Math.max(Date.parse(header) - Date.now(), 1),
    Number.parseFloat(retryDelay ?? "") * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

/** In the words of Groq and OpenAI; vLLM and OpenRouter; Anthropic; and TGI. */
const STATED_TOTAL =
  /limit:? (\d+), requested|context (?:length|window) (?:is|of) (?:only )?(\d+)|\d+ \+ \d+ > (\d+)|\+ `max_new_tokens` must be <= (\d+)/i;
/** In those of Anthropic; and of llama.cpp and Gemini. */
const STATED_PROMPT_LIMIT = /tokens > (\d+) maximum|(?:context size|tokens allowed) \((\d+)/i;

export function findNumber(said: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(said)?.slice(1).find(Boolean);
  return digits === undefined ? undefined : Number(digits);
}

/** The tokens that a prompt and its output limit may take together. */
export function findStatedTotal(said: string): number | undefined {
  return findNumber(said, STATED_TOTAL);
}

/** The tokens that no prompt may pass, whatever its output limit. */
export function findStatedWindow(said: string): number | undefined {
  return findStatedTotal(said) ?? findNumber(said, STATED_PROMPT_LIMIT);
}

export function readComplaint(error: HttpError): Complaint {
  const fields = ErrorBody.safeParse(parseJson(error.body)).data;
  const details = fields?.details ?? [];
  const codes = details.flatMap(({ error_code, reason, violations }) => [
    error_code,
    reason,
    ...violations.map(({ quotaId }) => quotaId),
  ]);
  const message = fields?.message ?? fields?.detail ?? error.body;
  return {
    // Some gateways answer 200 and put the real status in the body.
    status: error.status < 300 && typeof fields?.code === "number" ? fields.code : error.status,
    message,
    said: [fields?.type, fields?.code, fields?.param, ...codes, message]
      .join(" ")
      .replace(/(?<=\d),(?=\d{3}\b)/g, ""),
    retryAfterMs: retryAfterMs(error, details.find((detail) => detail.retryDelay)?.retryDelay),
    failedGeneration: fields?.failed_generation,
  };
}
