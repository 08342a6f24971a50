import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { PromptCache } from "@revtrace/core";
import { hashJson } from "../../shared/digest.ts";

/** The start of a message, in the parts that other calls begin with too. */
export interface SharedStart {
  parts: readonly string[];
  /** A later call is likely to start with all of these. Storing a start costs more than sending it. */
  willRecur: boolean;
  /** It can't use the cache, but keeps its parts: Anthropic refuses a history that has changed. */
  isUnmarked?: boolean;
}

/** Places the markers of a provider that caches a prompt only up to where it is marked. */
export class CacheMarkers {
  readonly #marker: PromptCache["marker"];
  /** By the digest of a prompt's start. A call that is still storing it can't be read from. */
  readonly #starts = new Map<string, "storing" | "stored">();

  constructor(marker: PromptCache["marker"]) {
    this.#marker = marker;
  }

  /** Sends the messages with a marker on the longest start that is stored, and on one to store. */
  async send<T>(
    messages: BaseMessage[],
    shared: SharedStart | undefined,
    call: (messages: BaseMessage[]) => Promise<T>,
  ): Promise<T> {
    const [system, question, ...turns] = messages;
    if (!this.#marker || !shared || !system || !question) return call(messages);
    const { parts, willRecur, isUnmarked } = shared;
    const starts = (isUnmarked ? [] : parts).map((_, at) =>
      hashJson([system.text, parts.slice(0, at + 1)]),
    );
    const toRead = starts.findLast((start) => this.#starts.get(start) === "stored");
    const toStore = starts.slice(-1).find((start) => willRecur && !this.#starts.has(start));

    const content = [...parts, question.text.slice(parts.join("").length)].map((text, at) => {
      const isMarked = at < starts.length && [toRead, toStore].includes(starts[at]);
      return { type: "text" as const, text, ...(isMarked && this.#marker) };
    });
    const marked = [system, new HumanMessage({ content }), ...turns];
    if (toStore === undefined) return call(marked);
    this.#starts.set(toStore, "storing");
    try {
      const reply = await call(marked);
      this.#starts.set(toStore, "stored");
      return reply;
    } catch (error) {
      this.#starts.delete(toStore);
      throw error;
    }
  }
}
