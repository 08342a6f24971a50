import { crc32 } from "node:zlib";
import { estimateTokenCount } from "tokenx";
import { z } from "zod";
import { json, type Payload } from "./protocol.ts";

const Body = z.object({
  model: z.string(),
  input: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]),
  dimensions: z.int().positive().max(4096).default(256),
  encoding_format: z.enum(["float", "base64"]).default("float"),
});

/** A hashed bag of words, so texts that share words lie close together. */
function embed(text: string, dimensions: number): Float32Array {
  const counts = new Float32Array(dimensions);
  for (const word of text.match(/\w+/g) ?? [text]) {
    const slot = crc32(word) % dimensions;
    counts[slot] = (counts[slot] ?? 0) + 1;
  }
  const length = Math.hypot(...counts);
  return counts.map((count) => count / length);
}

/** OpenAI's embeddings, which are computed and not scripted. */
export function answerEmbeddings(raw: unknown): Payload {
  const { model, input, dimensions, encoding_format } = Body.parse(raw);
  const texts = [input].flat();
  const data = texts.map((text, index) => {
    const vector = embed(text, dimensions);
    const embedding =
      encoding_format === "base64" ? Buffer.from(vector.buffer).toString("base64") : [...vector];
    return { object: "embedding", index, embedding };
  });
  const tokens = estimateTokenCount(texts.join("\n"));
  return json({
    object: "list",
    model,
    data,
    usage: { prompt_tokens: tokens, total_tokens: tokens },
  });
}
