import { type JsonObject, toPieces } from "./protocol.ts";

interface Message {
  role: string;
  content: unknown;
  tool_calls?: { index: number; function: { name: string; arguments: string } }[];
}

type Block = { text?: string; thinking?: { text: string }[] };

/** Mistral streams its thinking as blocks, and its answer as text. */
function blockDeltas({ text = "", thinking = [] }: Block): JsonObject[] {
  const thoughts = thinking.flatMap((thought) => toPieces(thought.text));
  return [
    ...thoughts.map((text) => [{ type: "thinking", thinking: [{ type: "text", text }] }]),
    ...toPieces(text),
  ].map((content) => ({ content }));
}

/** A Chat Completions message, as the deltas of a stream. */
export function deltasOf({ role, content, tool_calls = [], ...texts }: Message): JsonObject[] {
  return [
    { role, content: "" },
    ...(Array.isArray(content) ? content.flatMap(blockDeltas) : []),
    ...Object.entries({ ...texts, content }).flatMap(([field, text]) =>
      typeof text === "string" ? toPieces(text).map((piece) => ({ [field]: piece })) : [],
    ),
    ...tool_calls
      .flatMap(({ function: { name, arguments: text }, ...call }) => [
        { ...call, function: { name, arguments: "" } },
        ...toPieces(text).map((piece) => ({ index: call.index, function: { arguments: piece } })),
      ])
      .map((call) => ({ tool_calls: [call] })),
  ];
}
