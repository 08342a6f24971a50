import { parseJson } from "@revtrace/core/internal";
import { DONE, isJson, type JoinEvents, type Json } from "../sending/events.ts";

/** The fields whose text comes in pieces. Any other is sent whole, and some servers repeat it. */
const GROWING =
  /^(content|text|refusal|thinking|reasoning(_content)?|summary|signature|arguments|partial_json)$/;

const objectIn = (value: unknown): Json => (isJson(value) ? value : {});
const objectsIn = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isJson) : []);

/** Adds one event's piece to what has come so far. */
function grow(whole: Json, piece: unknown): Json {
  for (const [key, value] of Object.entries(objectIn(piece))) {
    if (value === null || key === "__proto__") continue;
    const earlier = whole[key];
    if (Array.isArray(value)) whole[key] = growList(Array.isArray(earlier) ? earlier : [], value);
    else if (isJson(value) && isJson(earlier)) grow(earlier, value);
    else if (typeof value === "string" && typeof earlier === "string" && GROWING.test(key)) {
      whole[key] = earlier + value;
    } else if (value !== "" || earlier === undefined) whole[key] = value;
  }
  return whole;
}

function growList(list: Json[], pieces: unknown[]): Json[] {
  for (const piece of objectsIn(pieces)) {
    const open = list.findLast(({ index }) => piece.index === undefined || index === piece.index);
    if (open && continues(open, piece)) grow(open, piece);
    else list.push(piece);
  }
  return list;
}

/** Some servers give every call the index 0, or none, so an index alone doesn't tell. */
function continues(open: Json, piece: Json): boolean {
  const differs = ["id", "type"].some((key) => open[key] && piece[key] && open[key] !== piece[key]);
  const namesAnother = piece.index === undefined && !piece.id && objectIn(piece.function).name;
  return !differs && !namesAnother && !open.signature && !open.data;
}

export const joinChat: JoinEvents = (events) => {
  const choices = events.flatMap((event) => objectsIn(event.choices).slice(0, 1));
  const finish_reason = choices.findLast((choice) => choice.finish_reason)?.finish_reason;
  if (!finish_reason && !(events.includes(DONE) && choices.length > 0)) return undefined;

  const pieces = choices.map((choice) => objectIn(choice.delta ?? choice.message));
  // Mistral sends its thinking as blocks, and then its answer as plain text.
  const hasBlocks = pieces.some(({ content }) => Array.isArray(content));
  for (const piece of hasBlocks ? pieces : []) {
    const { content: text } = piece;
    if (typeof text === "string") piece.content = text ? [{ type: "text", text }] : [];
  }
  const usage = events.map((event) => event.usage ?? objectIn(event.x_groq).usage).findLast(isJson);
  const head = events.find(({ id }) => id);
  return { ...head, usage, choices: [{ message: pieces.reduce(grow, {}), finish_reason }] };
};

export const joinResponses: JoinEvents = (events) => {
  const last = events.find(({ type }) => /^response\.(completed|incomplete)$/.test(`${type}`));
  if (!last) return undefined;
  const response = objectIn(last.response);
  // Some gateways don't repeat the output at the end.
  const items = events.filter(({ type }) => type === "response.output_item.done");
  const isRepeated = objectsIn(response.output).length > 0;
  return isRepeated ? response : { ...response, output: items.map(({ item }) => item) };
};

export const joinAnthropic: JoinEvents = (events) => {
  const message: Json = {};
  const blocks = new Map<unknown, Json>();
  for (const { type, index, delta, usage, ...event } of events) {
    const { type: _kind, ...piece } = objectIn(delta);
    if (type === "message_start") grow(message, event.message);
    if (type === "message_delta") grow(message, { ...piece, usage });
    if (type === "content_block_start") blocks.set(index, objectIn(event.content_block));
    if (type === "content_block_delta") grow(blocks.get(index) ?? {}, piece);
  }
  if (!message.stop_reason) return undefined;
  const content = [...blocks.values()].map(({ partial_json: input, ...block }) =>
    input ? { ...block, input: parseJson(`${input}`) ?? input } : block,
  );
  return { ...message, content };
};

export const joinGoogle: JoinEvents = (events) => {
  const candidates = events.flatMap((event) => objectsIn(event.candidates).slice(0, 1));
  const last = candidates.findLast(({ finishReason }) => finishReason);
  if (!last) return events.find((event) => objectIn(event.promptFeedback).blockReason);

  const parts: Json[] = [];
  for (const part of candidates.flatMap(({ content }) => objectsIn(objectIn(content).parts))) {
    // Summaries of the thinking are asked for only as signs of life.
    if (part.text === "" || (part.thought && !part.thoughtSignature)) continue;
    const open = parts.at(-1);
    if (open?.text && part.text && !open.thought && !part.thought) grow(open, part);
    else parts.push(part);
  }
  const { usageMetadata } = events.findLast((event) => event.usageMetadata) ?? {};
  const candidate = { ...last, content: { role: "model", parts } };
  return { candidates: [candidate], ...(isJson(usageMetadata) && { usageMetadata }) };
};

export const joinOllama: JoinEvents = (events) => {
  const last = events.find(({ done }) => done);
  const pieces = events.map(({ message }) => objectIn(message));
  const tool_calls = pieces.flatMap((piece) => objectsIn(piece.tool_calls));
  const text = pieces.map((piece) => ({ ...piece, tool_calls: null })).reduce(grow, {});
  return last && { ...last, message: { ...text, tool_calls } };
};
