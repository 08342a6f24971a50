import type { Embeddings } from "./embedder.ts";

/** The part of the `openai` SDK's client that is used, so that no one else has to install it. */
export interface OpenAIClient {
  embeddings: {
    create(request: {
      model: string;
      input: string[];
      dimensions?: number;
      encoding_format: "float";
    }): PromiseLike<{ data: { index: number; embedding: number[] }[] }>;
  };
}

/** OpenAI's embeddings, through your own client from the `openai` SDK. */
export class OpenAIEmbedder implements Embeddings {
  readonly model: string;
  readonly dimensions: number | undefined;
  readonly #client: OpenAIClient;

  constructor(client: OpenAIClient, options: { model?: string; dimensions?: number } = {}) {
    this.#client = client;
    this.model = options.model ?? "text-embedding-3-small";
    this.dimensions = options.dimensions;
  }

  async embedDocuments(input: string[]): Promise<number[][]> {
    const { model, dimensions } = this;
    const request = { model, input, dimensions, encoding_format: "float" } as const;
    const { data } = await this.#client.embeddings.create(request);
    return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
  }
}
