// Puts a reply into the words of its schema. What has no clear meaning is left for the schema to refuse.
import type { z } from "zod";
import { splitWords } from "../../shared/words.ts";
import { UNREADABLE } from "./loose-json.ts";
import { BOOLEANS, findWord, KEYS, listSpellings, NOTHING, squash, WORDS } from "./synonyms.ts";

type Schema = z.core.JSONSchema.JSONSchema;
export type Fields = Record<string, unknown>;

const LINE = /^(?:lines?|l)?\s*:?\s*(\d+)(?:\s*(?:[-–—,:]|\.\.|to)\s*l?\d+)*$/i;
const ORDINAL = /^(?:candidate|finding|pair)?\s*#?(\d+)\.?$/i;

/** For a field that is left out or empty, where no verdict hangs on it. */
const STAND_INS: Record<string, (others: Fields) => unknown> = {
  // A quote is placed by its text. An edit has no `evidence`, and must say where it goes.
  line: ({ evidence }) => (evidence === undefined ? undefined : 0),
  title: ({ explanation }) =>
    typeof explanation === "string" ? explanation.split(/\.\s|\n/)[0] : undefined,
  explanation: ({ title }) => title,
  // Dismissals cover less of a security finding, and more of one that shares their pattern.
  category: ({ pattern, title }) =>
    toCategory([pattern, title]) === "security" ? "security" : "correctness",
  pattern: ({ title }) => title,
  reason: () => "No reason was given.",
  needsRetry: () => false,
  // A reply that says nothing at all is no clean review.
  summary: ({ findings }) => (Array.isArray(findings) && findings.length > 0 ? "" : undefined),
};

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lists under `guessed` the keys whose value was a synonym. */
export function translateFields(written: Fields, { properties = {} }: Schema): Fields {
  const fields: Fields = {};
  const guessed: string[] = [];
  for (const [key, schema] of Object.entries(properties as Record<string, Schema>)) {
    const values = listSpellings(key, KEYS).flatMap((spelling) =>
      Object.keys(written).flatMap((name) => (squash(name) === spelling ? [written[name]] : [])),
    );
    if (key === "findings") values.push(...listStrayFindings(written));
    if (values.length === 0) continue;
    const isOwnKey = Object.hasOwn(written, key);
    const translated = values.map((value) => translate(value, key, schema));
    if (translated.some(Array.isArray)) {
      fields[key] = joinLists(translated);
      continue;
    }
    const [value, meaning] = isOwnKey
      ? [written[key], translate(written[key], key, schema)]
      : [values[0], translated[0]];
    const isDisputed =
      !isOwnKey && key !== "category" && key in WORDS && new Set(translated).size > 1;
    fields[key] = isDisputed ? UNREADABLE : meaning;
    if (key in WORDS && typeof value === "string" && squash(value) !== meaning) guessed.push(key);
  }
  for (const key of Object.keys(properties))
    fields[key] ??= STAND_INS[key]?.(fields) ?? fields[key];
  return guessed.length > 0 ? { ...fields, guessed } : fields;
}

/** Lists of findings under keys of the model's own making, such as `security_findings`. */
function listStrayFindings(written: Fields): unknown[] {
  const isFinding = (item: unknown): boolean =>
    isFields(item) && "evidence" in item && "severity" in item;
  const taken = listSpellings("findings", KEYS);
  return Object.entries(written)
    .filter(
      ([name, list]) =>
        !taken.includes(squash(name)) && Array.isArray(list) && list.some(isFinding),
    )
    .map(([, list]) => list);
}

/** An empty `findings` must not hide what `issues` holds. */
function joinLists(lists: unknown[]): unknown {
  const items = lists.filter(Array.isArray).flat();
  const isAllSaid = lists.every(
    (list) => Array.isArray(list) || (list === null && items.length > 0),
  );
  return isAllSaid ? items : [...items, UNREADABLE];
}

function translate(value: unknown, key: string, whole: Schema): unknown {
  const options = (whole.anyOf as Schema[] | undefined) ?? [whole];
  const [schema = whole] = options;
  const types = options.flatMap(({ type }) => type);
  const [type] = types;
  const isNothing = typeof value === "string" && NOTHING.has(squash(value));
  // `None` may be a line of code.
  const isText = type === "string" && !schema.enum;
  if (value === null || (isNothing && !isText)) return null;
  if (value === UNREADABLE) return value;

  if (type === "array") {
    const items = isFields(value) ? [value] : value;
    if (!Array.isArray(items)) return value;
    return items.map((item) =>
      isFields(item) ? translateFields(item, schema.items as Schema) : item,
    );
  }
  if (type === "integer") return key === "line" ? toLine(value) : toOrdinal(value);
  if (type === "boolean") return toBoolean(value, key);
  if (isText) return toText(value, types.includes("null") || key === "summary");
  if (key === "category") return toCategory(value);
  return (typeof value === "string" && findWord(value, WORDS[key] ?? {})) || value;
}

function toLine(value: unknown): number | null {
  const first = isFields(value) ? (value.start ?? value.from) : [value].flat()[0];
  const isWritten = typeof first === "string" || typeof first === "number";
  const line = Number(isWritten ? LINE.exec(`${first}`.trim())?.[1] : undefined);
  return Number.isSafeInteger(line) ? line : null;
}

function toOrdinal(value: unknown): unknown {
  if (value === false) return null;
  const digits = typeof value === "string" && ORDINAL.exec(value.trim())?.[1];
  return digits ? Number(digits) : value;
}

function toBoolean(value: unknown, key: string): unknown {
  const written = typeof value === "string" || value === 0 || value === 1 ? `${value}` : "";
  const word = findWord(written, BOOLEANS) ?? findWord(written, WORDS[key] ?? {});
  if (word) return word === "true";
  // Another look costs less than the verdicts that would be lost.
  return key === "needsRetry" ? value !== false : value;
}

function toText(value: unknown, isOptional: boolean): unknown {
  const lines = [value].flat();
  if (lines.length > 0 && lines.every((line) => typeof line === "string")) return lines.join("\n");
  return isOptional ? null : value;
}

/** Of several words, the one that our list has first wins. */
function toCategory(value: unknown): string | undefined {
  const words = [value]
    .flat()
    .flatMap((each) => (typeof each === "string" ? splitWords(each) : []));
  const categories = WORDS.category ?? {};
  return Object.keys(categories).find((name) =>
    words.some((word) => findWord(word, categories) === name),
  );
}
