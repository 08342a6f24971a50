import { findNumber, findStatedTotal, readComplaint } from "../sending/complaint.ts";
import { HttpError } from "../sending/post-json.ts";
import { isAboutMalformedCall } from "./tool-calls.ts";

/** Usage matters more than a stream, so a stream without it is for servers that have nothing else. */
const DELIVERIES = ["stream", "plain", "bare stream"] as const;

/** What a server is believed to take. Each refusal that names its cause corrects one belief. */
export interface Terms {
  delivery: (typeof DELIVERIES)[number];
  takesEffort: boolean;
  takesSchema: boolean;
  takesStore: boolean;
  /** It has the other of OpenAI's two names for the output limit than the model's name suggests. */
  renamesLimit: boolean;
  mostOutput: number;
  /** For a prompt and its output limit together: the window, or a key's tokens a minute. */
  mostTokens: number;
  /** Of a request's JSON. The first guess is on the high side. */
  tokensPerChar: number;
}

export const FIRST_TERMS: Terms = {
  delivery: "stream",
  takesEffort: true,
  takesSchema: true,
  takesStore: true,
  renamesLimit: false,
  mostOutput: Infinity,
  mostTokens: Infinity,
  tokensPerChar: 1 / 3,
};

/** A request, as it was sent. */
export interface Sent extends Terms {
  outputLimit: number;
  chars: number;
}

/** With less room than this, it is the prompt that is too long. */
const LEAST_OUTPUT = 512;
/** Prompts differ in how many tokens their characters make. */
const MARGIN = 1.1;

export function fitOutputLimit(wanted: number, chars: number, terms: Terms): number {
  const { mostOutput, mostTokens, tokensPerChar } = terms;
  const room = Math.min(mostTokens - chars * tokensPerChar, mostTokens / 2);
  return Math.floor(Math.min(wanted, mostOutput, Math.max(room, LEAST_OUTPUT)));
}

const REFUSING_STATUSES = [400, 405, 406, 415, 422, 501];
const LIMIT_NAME = /max_?(completion_|output_?|new_)?tokens/i;
const UNKNOWN_FIELD =
  /unsupported|not (be )?support|unrecogni[sz]ed|unknown|unexpected|extra.(input|field|forbidden)|not (permitted|allowed)|cannot use|instead/i;
const ABOUT_STREAMING = /\bstream|include_usage/i;
const ABOUT_EFFORT =
  /effort|thinking.?(level|budget|config)|include.?thoughts|\bthink\b|support (thinking|reasoning)|['"`]reasoning\\?['"`]/i;
const ABOUT_THE_SCHEMA = /response.format|json.schema|structured.output|grammar|guided/i;

const STATED_PROMPT =
  /(?<!at least |\d)(\d+)(?: in (?:the|your) (?:messages|prompt)| `?inputs?`? tokens| \+ \d+ >)/i;
const STATED_REQUEST = /(?:requested|request of):? (?:about |a total of )?(\d+)(?!\d| output)/i;
/** Not part of a model's name, a date or an id. */
const LONE_NUMBER = /(?<![\w.-])\d+(?![\w-]|\.\d)/g;

function learnTotal(said: string, mostTokens: number, sent: Sent): Partial<Terms> | undefined {
  const requested = findNumber(said, STATED_REQUEST) ?? 0;
  const prompt = findNumber(said, STATED_PROMPT) ?? requested - sent.outputLimit;
  // Where the server doesn't count for us, a second refusal shows that the guess was too low.
  const guess = sent.tokensPerChar * (mostTokens === sent.mostTokens ? 1.5 : 1);
  const lesson = { mostTokens, tokensPerChar: prompt > 0 ? (prompt * MARGIN) / sent.chars : guess };
  const limit = fitOutputLimit(sent.outputLimit, sent.chars, { ...sent, ...lesson });
  return limit < sent.outputLimit && prompt + limit <= mostTokens ? lesson : undefined;
}

function learnOutput(said: string, sent: Sent): Partial<Terms> | undefined {
  const numbers = (said.match(LONE_NUMBER) ?? []).map(Number);
  const stated = Math.max(...numbers.filter((number) => number < sent.outputLimit));
  if (stated >= LEAST_OUTPUT) return { mostOutput: stated - (/exclusive/.test(said) ? 1 : 0) };
  return UNKNOWN_FIELD.test(said) ? { renamesLimit: !sent.renamesLimit } : undefined;
}

export function withNextDelivery({ delivery }: Terms): Partial<Terms> {
  return { delivery: DELIVERIES[DELIVERIES.indexOf(delivery) + 1] ?? "stream" };
}

/** What a refusal may mean, the likeliest first. One that names several fields has several lessons. */
export function listLessons(error: unknown, sent: Sent): Partial<Terms>[] {
  if (!(error instanceof HttpError) || isAboutMalformedCall(error)) return [];
  const { said, status } = readComplaint(error);
  // Some local servers refuse with a 500, which otherwise tells nothing of the request.
  const isServerError = status === 500;
  const isRefusal =
    REFUSING_STATUSES.includes(status) || (isServerError && UNKNOWN_FIELD.test(said));
  const total = findStatedTotal(said);
  return [
    total !== undefined && learnTotal(said, total, sent),
    isRefusal && !total && LIMIT_NAME.test(said) && learnOutput(said, sent),
    isRefusal && ABOUT_STREAMING.test(said) && withNextDelivery(sent),
    isRefusal && ABOUT_EFFORT.test(said) && { takesEffort: false },
    isRefusal && /\bstore\b/.test(said) && UNKNOWN_FIELD.test(said) && { takesStore: false },
    (isRefusal || isServerError) && ABOUT_THE_SCHEMA.test(said) && { takesSchema: false },
  ].filter((lesson) => !!lesson);
}
