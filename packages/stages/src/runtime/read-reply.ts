import type { AIMessageFields, StoredMessage } from "@langchain/core/messages";
import type { ModelCall } from "@revtrace/core";
import { formatList, parseJson } from "@revtrace/core/internal";
import type { z } from "zod";

export type Reply = NonNullable<ModelCall["reply"]>;
/** A problem completes the sentence "The reply could not be used: …". */
export type Reading<T> = { value: T } | { problem: string };

const LEADING_THOUGHTS = /^\s*<(think|thinking)>[\s\S]*?(?:<\/\1>|$)/;
/** Some chat templates open the block themselves, so only its end is in the reply. */
const END_OF_THOUGHTS = /^<\/think>/m;
const OBJECT_START = /\{\s*"/g;
const QUOTED_EVIDENCE = /"evidence"\s*:\s*"[^"]/;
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
  if (reply.ending === "cut_off") return { problem: "it was cut off before its end" };
  if (reply.ending === "refused") return { problem: "the model refused to answer" };
  if (findToolRequest(reply)) return { problem: "it called a tool when it had to answer" };
  const answer = withoutThoughts(reply.text);
  if (reply.toolRequest && answer.search(OBJECT_START) < 0) {
    return { problem: "its tool call was malformed" };
  }
  if (answer.trim() === "") return { problem: "it was empty" };

  const all = objectsIn(answer);
  if (!all) return { problem: "its JSON was cut off before its end" };
  const quotable = all[0] === answer.trim() ? "" : shown.replace(LAYOUT, "");
  const objects = all.filter((json) => !quotable.includes(json.replace(LAYOUT, "")));
  // Prose may quote other JSON; only an object with one of our keys can be the answer.
  const keys = Object.keys(schema.shape);
  const answers = objects.filter((json) => keys.some((key) => json.includes(`"${key}"`)));
  if (answers.length > 1) return { problem: "it held more than one JSON object" };
  const json = answers[0] ?? objects[0];
  if (json === undefined) return { problem: "it was prose, with no JSON object" };
  return validate(json, schema);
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

function validate<T extends z.ZodObject>(json: string, schema: T): Reading<z.infer<T>> {
  const data = parseJson(json);
  if (data === undefined) return { problem: "it was not valid JSON" };
  const parsed = schema.safeParse(data);
  if (parsed.success) return { value: parsed.data };
  const faults = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
  return { problem: `it did not match the schema (${formatList(faults)})` };
}

function withoutThoughts(text: string): string {
  if (LEADING_THOUGHTS.test(text)) return text.replace(LEADING_THOUGHTS, "");
  return text.slice(Math.max(text.search(END_OF_THOUGHTS), 0));
}

/** The outermost objects; undefined when one never closes, as its inner ones would mislead. */
function objectsIn(text: string): string[] | undefined {
  const objects: string[] = [];
  let end = 0;
  for (const { index: start } of text.matchAll(OBJECT_START)) {
    if (start < end) continue;
    const found = findObjectEnd(text, start);
    if (found === undefined) return undefined;
    end = found;
    objects.push(text.slice(start, end));
  }
  return objects;
}

function findObjectEnd(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString && char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "{") depth++;
    else if (!inString && char === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}
