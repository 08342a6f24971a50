import type { AIMessageFields, StoredMessage } from "@langchain/core/messages";
import type { ModelCall } from "@revtrace/core";
import type { z } from "zod";
import { type LooseJson, readLooseJson } from "./loose-json.ts";
import { salvageFindings } from "./salvage-findings.ts";
import { KEYS, listSpellings, squash } from "./synonyms.ts";
import { listFindings, type Reading, validateReply } from "./validate-reply.ts";

export type Reply = NonNullable<ModelCall["reply"]>;

export const CUT_OFF = "it was cut off before its end";
export const UNCLOSED = "its JSON was cut off before its end, or its brackets don't match";

const LEADING_THOUGHTS = /^\s*<(think|thinking)>[\s\S]*?(?:<\/\1>|$)/;
/** Some chat templates open the block themselves, so only its end is in the reply. */
const END_OF_THOUGHTS = /^<\/think>/m;
/** An object, or a list of them. Without double quotes, only a key of ours tells JSON from code. */
const JSON_START =
  /(?:\[\s*)?\{\s*(?:\/\/.{0,200}\n\s*)?(?:"|['“]?(?:summary|findings|verdicts|fixes|matches|reason)['”]?\s*:)/g;
const GOES_ON = /^\s*,\s*["'{]/;
const QUOTED_EVIDENCE = new RegExp(
  String.raw`\b(?:${listSpellings("evidence", KEYS).join("|")})["'”]?\s*:\s*["'“][^"'”]`,
  "i",
);
/** What a prompt puts before each line of code, and all spacing. */
const LAYOUT = /^(?:\[?\d+\]? [+ -]|\|)|\s/gm;

/**
 * Reads the one JSON object in a reply, whatever prose, fence or thoughts surround it. One that the
 * prose only quotes from `shown`, the untrusted text that the model was given, is no answer.
 */
export function readReply<T extends z.ZodObject>(
  reply: Reply,
  schema: T,
  shown = "",
): Reading<z.infer<T>> {
  if (reply.ending === "cut_off") return { problem: CUT_OFF };
  if (reply.ending === "refused") return { problem: "the model refused to answer" };
  if (findToolRequest(reply)) return { problem: "it called a tool when it had to answer" };
  const answer = withoutThoughts(reply.text);
  if (reply.toolRequest && answer.search(JSON_START) < 0) {
    return { problem: "its tool call was malformed" };
  }
  if (answer.trim() === "") return { problem: "it was empty" };

  const quotable = shown.replace(LAYOUT, "");
  const isQuoted = (source: string): boolean =>
    source !== answer.trim() && quotable.includes(source.replace(LAYOUT, ""));
  const reading = readAnswer(answer, schema, isQuoted);
  if ("value" in reading) return reading;
  const rest = salvageFindings(answer, schema, isQuoted);
  const count = ({ value = {} }: { value?: object } = {}) => listFindings(value)?.length ?? 0;
  return rest && count(rest) > count(reading.rest) ? { ...reading, rest } : reading;
}

function readAnswer<T extends z.ZodObject>(
  answer: string,
  schema: T,
  isQuoted: (source: string) => boolean,
): Reading<z.infer<T>> {
  const own = findJson(answer)?.filter(({ source }) => !isQuoted(source));
  if (!own) return { problem: UNCLOSED };
  // Prose may quote other JSON. But a finding outside the answer must not be taken for such prose.
  const ours = Object.keys(schema.shape).map(squash);
  const answers = own.filter(
    ({ keys, source }) =>
      keys.some((key) => ours.includes(squash(key))) || QUOTED_EVIDENCE.test(source),
  );
  if (answers.length > 1) return { problem: "it held more than one JSON object" };
  const json = answers[0] ?? own[0];
  if (json === undefined) return { problem: "it was prose, with no JSON object" };
  const at = answer.indexOf(json.source);
  // A list may be the one whole part of a reply that was cut off.
  if (Array.isArray(json.data) && answer.slice(0, at).includes("{")) return { problem: UNCLOSED };
  if (GOES_ON.test(answer.slice(at + json.source.length))) {
    return { problem: "its JSON went on after its last bracket" };
  }
  return validateReply(json.data, schema);
}

/** Undefined when the reply calls no tool, or when each of its calls is malformed. */
export function findToolRequest({ toolRequest }: Reply): StoredMessage | undefined {
  const request = toolRequest as (StoredMessage & { data: AIMessageFields }) | undefined;
  return request?.data.tool_calls?.length ? request : undefined;
}

/** Whether a reply that could not be used had begun to report a finding. */
export function namesAFinding({ text }: Reply): boolean {
  return QUOTED_EVIDENCE.test(withoutThoughts(text));
}

function withoutThoughts(text: string): string {
  if (LEADING_THOUGHTS.test(text)) return text.replace(LEADING_THOUGHTS, "");
  return text.slice(Math.max(text.search(END_OF_THOUGHTS), 0));
}

/** The outermost values; undefined when one never closes, as its inner ones would mislead. */
function findJson(text: string): LooseJson[] | undefined {
  const values: LooseJson[] = [];
  let end = 0;
  for (const { index: start } of text.matchAll(JSON_START)) {
    if (start < end) continue;
    const value = readLooseJson(text, start);
    if (!value) return undefined;
    end = start + value.source.length;
    values.push(value);
  }
  return values;
}
