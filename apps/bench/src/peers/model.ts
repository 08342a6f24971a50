import { setTimeout as sleep } from "node:timers/promises";
import {
  type ModelRequest,
  type ModelScript,
  type ScriptedReply,
  startModelServer,
} from "@revtrace/testkit";
import { estimateTokenCount } from "tokenx";
import { z } from "zod";
import { countTokens } from "../scripted.ts";
import type { Interval } from "./figures.ts";

export interface Call extends Interval {
  request: ModelRequest;
  reply: ScriptedReply;
}

export interface TimedModel extends AsyncDisposable {
  baseUrl: string;
  /** Answers with `script` while `work` runs. Rejects if the server refused a request. */
  during<T>(script: ModelScript, delayMs: number, work: () => Promise<T>): Promise<[T, Call[]]>;
}

export async function startTimedModel({ lenient }: { lenient: boolean }): Promise<TimedModel> {
  let respond: ModelScript;
  const server = await startModelServer((request) => respond(request), { lenient });
  return {
    baseUrl: server.baseUrl("openai"),
    async during(script, delayMs, work) {
      const calls: Call[] = [];
      const errors: unknown[] = [];
      server.requests.length = 0;
      respond = async (request) => {
        const startedAt = performance.now();
        if (delayMs > 0) await sleep(delayMs);
        try {
          const reply = await script(request);
          calls.push({ request, reply, startedAt, endedAt: performance.now() });
          return reply;
        } catch (error) {
          errors.push(error);
          return { status: 400 };
        }
      };
      const result = await work();
      if (errors.length > 0) throw errors[0];
      if (server.requests.length > calls.length)
        throw new Error("The model server refused a request that broke the provider's rules.");
      return [result, calls];
    },
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}

const Invocation = z.object({ name: z.string(), arguments: z.string() });
const ChatTurn = z.object({ tool_calls: z.array(z.object({ function: Invocation })) });

/** Messages, tool definitions and the reply schema, and the tool calls that are sent back. */
export function countConversationTokens(request: ModelRequest): number {
  const turns = [request.body.messages, request.body.input].flat();
  const echoed = turns.flatMap(
    (turn) =>
      ChatTurn.safeParse(turn).data?.tool_calls.map((call) => call.function) ??
      Invocation.safeParse(turn).data ??
      [],
  );
  return (
    countTokens(request) + estimateTokenCount(echoed.map((c) => c.name + c.arguments).join(" "))
  );
}
