import { ChatOpenAI } from "@langchain/openai";
import type { Report } from "@revtrace/core";
import {
  claim,
  diffOf,
  type ModelServer,
  type ReviewRole,
  type ReviewScript,
  reviewScript,
  roleOf,
  startModelServer,
} from "@revtrace/testkit";
import { createReviewer, type ReviewerOptions, type ReviewOptions } from "../index.ts";

const BEFORE = "def total(items):\n    n = len(items)\n    check(n)\n    return sum(items[:n])\n";
const AFTER = "def total(items):\n    n = len(items)\n    return sum(items[:n - 1])\n";

export const CART_DIFF = diffOf({ "cart.py": BEFORE }, { "cart.py": AFTER });
export const OFF_BY_ONE = claim({
  path: "cart.py",
  line: 3,
  evidence: "    return sum(items[:n - 1])",
  pattern: "off_by_one",
});
export const DROPPED_CHECK = claim({
  path: "cart.py",
  line: 3,
  evidence: "    check(n)",
  pattern: "dropped_check",
});

/** A stock LangChain model, as a library user would bring. */
export function modelAt(server: ModelServer): ChatOpenAI {
  const configuration = { baseURL: server.baseUrl("openai") };
  return new ChatOpenAI({ model: "scripted", apiKey: "unused", maxRetries: 0, configuration });
}

export interface Reviewed {
  report: Report;
  roles: ReviewRole[];
  server: ModelServer;
}

export async function reviewWith(
  script: ReviewScript,
  options: Partial<ReviewerOptions> & ReviewOptions & { diff?: string; description?: string } = {},
): Promise<Reviewed> {
  await using server = await startModelServer(reviewScript(script));
  const { diff = CART_DIFF, description } = options;
  const reviewer = createReviewer({ model: modelAt(server), ...options });
  const report = await reviewer.review({ diff, description }, options);
  await reviewer.drain();
  return { report, roles: server.requests.map(roleOf), server };
}

/** New files that are each large enough to fill a unit of their own. */
export function largeFiles(...paths: string[]): Record<string, string> {
  const contentOf = (path: string): string =>
    Array.from({ length: 900 }, (_, line) => `print("${path}", ${line}, "some words")\n`).join("");
  return Object.fromEntries(paths.map((path) => [path, contentOf(path)]));
}
