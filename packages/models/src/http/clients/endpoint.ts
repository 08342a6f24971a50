import type { CallNeeds } from "@revtrace/core";
import type { z } from "zod";
import { route } from "../access/route.ts";
import type { JoinEvents } from "../sending/events.ts";
import { postJson } from "../sending/post-json.ts";
import type { JsonRequest, Target } from "../service.ts";
import type { Limits } from "./client.ts";
import { FIRST_TERMS, fitOutputLimit, listLessons, type Sent, type Terms } from "./terms.ts";

/** What a client reads from a call's options, beside LangChain's own. */
export interface CallOptions {
  signal?: AbortSignal | null | undefined;
  effort?: CallNeeds["effort"];
  outputLimit?: number | undefined;
}

export function toCallOptions({ signal, effort, outputLimit }: CallOptions): CallOptions {
  return { signal, effort, outputLimit };
}

/** One request's settings, as far as its server takes them. */
export interface RequestSettings extends Sent {
  stream: boolean;
  effort: CallNeeds["effort"];
}

/** How a reply is read, unless the protocol has its own way to post. */
type Exchange<Reply> =
  { join: JoinEvents; reply: z.ZodType<Reply> } | { post(request: JsonRequest): Promise<Reply> };

export type Dialect<Body, Reply> = Exchange<Reply> & {
  /** Adds the settings, in this protocol's words, to the body that LangChain made. */
  write(body: Body, settings: RequestSettings): Omit<JsonRequest, "signal">;
  /** What an error means in this protocol alone. */
  learn?(error: unknown, sent: RequestSettings): Partial<Terms> | undefined;
};

/** More than there are terms to correct. */
const MOST_REQUESTS = 10;

/** Sends one model's requests. What a refusal teaches is kept for every later call. */
export class Endpoint<Body, Reply> {
  readonly #target: Target;
  readonly #dialect: Dialect<Body, Reply>;
  readonly #outputLimit: number;
  #terms = FIRST_TERMS;

  constructor(
    target: Target,
    { maxOutputTokens = Infinity }: Limits,
    dialect: Dialect<Body, Reply>,
  ) {
    this.#target = target;
    this.#dialect = dialect;
    this.#outputLimit = maxOutputTokens;
  }

  async post(body: Body, call: CallOptions): Promise<Reply> {
    const { write, learn } = this.#dialect;
    const chars = JSON.stringify(body).length;
    const settle = (terms: Terms): RequestSettings => ({
      ...terms,
      chars,
      stream: terms.delivery !== "plain",
      effort: terms.takesEffort ? call.effort : undefined,
      outputLimit: fitOutputLimit(call.outputLimit ?? this.#outputLimit, chars, terms),
    });
    const refused = new Set<string>();
    const before = this.#terms;
    for (;;) {
      const sent = settle(this.#terms);
      const request = write(body, sent);
      try {
        return await this.#exchange({ ...request, signal: call.signal });
      } catch (error) {
        refused.add(JSON.stringify(request));
        const lessons = [learn?.(error, sent) ?? [], listLessons(error, sent)].flat();
        const lesson = lessons.find(
          (terms) => !refused.has(JSON.stringify(write(body, settle({ ...sent, ...terms })))),
        );
        if (lesson && refused.size < MOST_REQUESTS) {
          this.#terms = { ...this.#terms, ...lesson };
          continue;
        }
        // The complaint outlived its cures, so it was misread, as when it quotes the prompt.
        if (lessons.length > 0 && refused.size > 1) this.#terms = before;
        throw error;
      }
    }
  }

  async #exchange(request: JsonRequest): Promise<Reply> {
    const dialect = this.#dialect;
    if ("post" in dialect) return dialect.post(request);
    return postJson(await route(request, this.#target), dialect.reply, dialect.join);
  }
}
