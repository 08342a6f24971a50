import type { PRReviewETraceStore, Tier } from "@revtrace/etrace-cache";
import { forCodeReview } from "@revtrace/middleware";
import { chooseModel, connectModel } from "@revtrace/models";
import { startModelServer } from "@revtrace/testkit";
import { createAgent, providerStrategy } from "langchain";
import { z } from "zod";
import { countTokens } from "./scripted.ts";
import { sum } from "./statistics.ts";

export interface AgentRun {
  tier: Tier | undefined;
  inputTokens: number;
}

export interface ScriptedAgent extends AsyncDisposable {
  review(store: PRReviewETraceStore, diff: string, title?: string): Promise<AgentRun>;
}

const Review = z.object({
  summary: z.string(),
  findings: z.array(z.object({ title: z.string() })),
});

/** A LangChain agent with the middleware, whose scripted model answers at once and finds nothing. */
export async function startScriptedAgent(): Promise<ScriptedAgent> {
  const server = await startModelServer(() => ({ json: { summary: "Routine.", findings: [] } }));
  const env = { OPENAI_API_KEY: "scripted" };
  const choice = chooseModel({ provider: "openai", baseUrl: server.baseUrl("openai") }, env);
  if (!choice) throw new Error("No model was chosen.");
  const { model } = await connectModel(choice, env);

  return {
    async review(etraceStore, diff, title = "") {
      let tier: Tier | undefined;
      const middleware = forCodeReview({
        etraceStore,
        onDecision(decision) {
          tier = decision.tier;
        },
      });
      const agent = createAgent({ model, responseFormat: providerStrategy(Review), middleware });
      await agent.invoke({ messages: [{ role: "user", content: `${title}\n\n${diff}` }] });
      return { tier, inputTokens: sum(server.requests.splice(0).map(countTokens)) };
    },
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
