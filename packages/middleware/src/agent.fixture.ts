import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { type Decision, PRReviewETraceStore } from "@revtrace/etrace-cache";
import { type ModelRequest, type ModelScript, startModelServer } from "@revtrace/testkit";
import { createAgent, providerStrategy, tool } from "langchain";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { for_code_review } from "./index.ts";

export const Review = z.object({
  summary: z.string(),
  findings: z.array(z.object({ title: z.string(), pattern: z.string() })),
});
export const CLEAN = { summary: "A routine update.", findings: [] };
export const FLAWED = {
  summary: "Risky.",
  findings: [{ title: "Swallows", pattern: "silent_except" }],
};
export const SKELETON = "Open no files";

export const patch = (path: string, lines: string[]) =>
  `--- a/${path}\n+++ b/${path}\n@@ -1,2 +1,2 @@\n${lines.join("\n")}\n`;
export const bump = (from: string, to: string, name = "flask") =>
  patch("requirements.txt", [" -e .", `-${name}==${from}`, `+${name}==${to}`]);
export const edit = (operator: string) =>
  patch("app.py", [
    " def allowed(user):",
    "-    return True",
    `+    return user.role ${operator} ADMIN`,
  ]);
export const read = (path: string) => ({ toolCalls: [{ name: "read_file", args: { path } }] });
export const countTurns = (request: ModelRequest) =>
  request.messages.filter(({ role }) => role === "tool").length;

const readFile = tool(
  ({ path }) => {
    if (path.startsWith("missing")) throw new Error("no such file");
    return path.startsWith("long") ? `HEAD${"x".repeat(9000)}TAIL` : `contents of ${path}`;
  },
  { name: "read_file", description: "Reads a file.", schema: z.object({ path: z.string() }) },
);

export async function setUp(script: ModelScript = () => ({ json: CLEAN }), provider = "openai") {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const settings = { apiKey: "test", maxRetries: 0 };
  const createModel = (model = "main") =>
    provider === "openai"
      ? new ChatOpenAI({ ...settings, model, configuration: { baseURL: server.baseUrl("openai") } })
      : new ChatAnthropic({ ...settings, model, anthropicApiUrl: server.baseUrl("anthropic") });
  const store = new PRReviewETraceStore();
  const decisions: Decision[] = [];
  const warnings: string[] = [];
  function createTestAgent(options = {}, overrides = {}) {
    const agent = createAgent({
      model: createModel(),
      tools: [readFile],
      systemPrompt: "You review pull requests.",
      responseFormat: providerStrategy(Review),
      middleware: for_code_review({
        etraceStore: store,
        onDecision: (decision) => void decisions.push(decision),
        onWarning: (message: string) => warnings.push(message),
        ...options,
      }),
      ...overrides,
    });
    const review = (content: string, config = {}) =>
      agent.invoke({ messages: [{ role: "user", content }] }, config);
    return Object.assign(review, { agent });
  }
  const stored = async () => (await store.export()).etraces.map(({ etrace }) => etrace);
  const tiers = () => decisions.map(({ tier }) => tier);
  return {
    requests: server.requests,
    store,
    stored,
    decisions,
    tiers,
    warnings,
    createTestAgent,
    createModel,
  };
}
