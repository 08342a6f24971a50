import type { z } from "zod";
import { readLooseJson } from "./loose-json.ts";
import { isFields } from "./translate-reply.ts";
import { type Rest, validateReply } from "./validate-reply.ts";

const OBJECT_START = /\{\s*["'“]?\w+["'”]?\s*:/g;
const SEVERITY_KEY = /\bseverity["'”]?\s*:/gi;
/** What a reply that was written to its end has after its last finding. */
const CLOSES = /[\]}][\s`]*$/;
/** Each start is read by itself, so these keep the work in bounds. */
const MOST_STARTS = 300;
const LONGEST_FINDING = 10_000;

/**
 * The findings that can each be read alone, where a stray quote or bracket spoils the reply around
 * them. Undefined if there are none, or the reply may have been cut off.
 */
export function salvageFindings<T extends z.ZodObject>(
  answer: string,
  schema: T,
  isQuoted: (source: string) => boolean,
): Rest<z.infer<T>> | undefined {
  if (!("findings" in schema.shape)) return undefined;
  const validate = (findings: unknown[]) => validateReply({ summary: "", findings }, schema);
  const found = new Map<string, unknown>();
  let listed = answer.match(SEVERITY_KEY)?.length ?? 0;
  let end = 0;
  for (const { index } of [...answer.matchAll(OBJECT_START)].slice(0, MOST_STARTS)) {
    if (index < end) continue;
    const json = readLooseJson(answer.slice(index, index + LONGEST_FINDING), 0);
    if (!json || !isFields(json.data) || !("value" in validate([json.data]))) continue;
    end = index + json.source.length;
    const key = JSON.stringify(json.data);
    if (found.has(key) || isQuoted(json.source)) listed -= 1;
    else found.set(key, json.data);
  }
  if (found.size === 0 || !CLOSES.test(answer.slice(end))) return undefined;
  const reading = validate([...found.values()]);
  return "value" in reading
    ? { value: reading.value, listed: Math.max(listed, found.size) }
    : undefined;
}
