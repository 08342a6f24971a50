import { createAnalyzers, createContextSource } from "@revtrace/analyzers";
import type { Report } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { chooseModel, connectModel } from "@revtrace/models";
import { createReviewer, type ReviewerOptions } from "@revtrace/stages";
import {
  type ModelRequest,
  type ReviewScript,
  reviewScript,
  startModelServer,
} from "@revtrace/testkit";
import { estimateTokenCount } from "tokenx";
import { sum } from "./statistics.ts";

export interface ScriptedRun extends Partial<ReviewerOptions> {
  diff: string;
  title?: string;
  script?: ReviewScript;
  modelId?: string;
}

export interface Reviewed {
  report: Report;
  requests: ModelRequest[];
  /** An estimate, which includes the tool definitions and the reply schemas. */
  inputTokens: number;
}

export interface ScriptedReviewer extends AsyncDisposable {
  /** Throws unless the review succeeds, since a failed one would flatter every saving. */
  review(run: ScriptedRun): Promise<Reviewed>;
}

/** The pipeline as the CLI wires it, against a scripted model on loopback. One review at a time. */
export async function startScriptedReviewer(): Promise<ScriptedReviewer> {
  let script = reviewScript();
  const server = await startModelServer((request) => script(request));
  const env = { OPENAI_API_KEY: "scripted" };
  const analyzers = createAnalyzers();
  const context = createContextSource();

  return {
    async review({ diff, title, modelId, script: byRole, ...options }) {
      script = reviewScript(byRole);
      const preferences = { provider: "openai", baseUrl: server.baseUrl("openai") } as const;
      const choice = chooseModel({ ...preferences, model: modelId }, env);
      if (!choice) throw new Error("No model was chosen.");
      const reviewer = createReviewer({
        ...(await connectModel(choice, env)),
        analyzers,
        context,
        maxCostUsd: Number.MAX_SAFE_INTEGER,
        ...options,
      });
      const report = await reviewer.review({ diff, title });
      if (report.status !== "success") throw new Error(report.reasons.join("\n"));
      const requests = server.requests.splice(0);
      return { report, requests, inputTokens: sum(requests.map(countTokens)) };
    },
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}

/** Reviews `first`. Each `thenReview` starts from what that left in the cache, and from no more. */
export async function reviewAndRemember(scripted: ScriptedReviewer, first: ScriptedRun) {
  const original = new PRReviewETraceStore();
  const reviewed = await scripted.review({ ...first, etraceStore: original });
  const remembered = await original.export();
  const thenReview = async (next: ScriptedRun): Promise<Reviewed> => {
    const etraceStore = new PRReviewETraceStore();
    await etraceStore.import(remembered);
    return scripted.review({ ...next, etraceStore });
  };
  return { ...reviewed, thenReview };
}

export function countTokens({ inputTokens, body }: ModelRequest): number {
  const billedToo = [body.tools, body.response_format, body.text].filter(Boolean);
  return inputTokens + estimateTokenCount(JSON.stringify(billedToo));
}
