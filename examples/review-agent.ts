// An agent with two tools reviews two similar pull requests. It needs no key, since a scripted
// model stands in unless you name one of OpenAI's (and set OPENAI_API_KEY):
//   node --conditions=@revtrace/source examples/review-agent.ts [model]
import { ChatOpenAI } from "@langchain/openai";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { for_code_review } from "@revtrace/middleware";
import { diffOf, type ModelRequest, type ScriptedReply, startModelServer } from "@revtrace/testkit";
import { createAgent, providerStrategy, ToolMessage, tool } from "langchain";
import { z } from "zod";

const codebase = new Map([
  [
    "app/client.py",
    "import requests\n\ndef fetch(url):\n    return requests.get(url, timeout=5)\n",
  ],
  ["app/main.py", 'from app.client import fetch\n\nprint(fetch("https://example.com").text)\n'],
]);

const readFile = tool(({ path }) => codebase.get(path) ?? `Error: there is no ${path}.`, {
  name: "read_file",
  description: "Returns a file's text.",
  schema: z.object({ path: z.string() }),
});

const searchCodebase = tool(
  ({ query }) => {
    const paths = [...codebase].filter(([, text]) => text.includes(query)).map(([path]) => path);
    return paths.join("\n") || "No file holds that.";
  },
  {
    name: "search_codebase",
    description: "Lists the files that hold a string.",
    schema: z.object({ query: z.string() }),
  },
);

const Review = z.object({
  verdict: z.string(),
  issues: z.array(z.object({ message: z.string(), kind: z.string() })),
});

/** Searches, reads and answers, unless it is told to answer at once. */
function script({ text, messages }: ModelRequest): ScriptedReply {
  const steps = [
    { name: "search_codebase", args: { query: "import requests" } },
    { name: "read_file", args: { path: "app/client.py" } },
  ];
  const step = steps[messages.filter(({ role }) => role === "tool").length];
  return step && !text.includes("Answer now")
    ? { toolCalls: [step] }
    : { json: { verdict: "A patch release; the one caller is unaffected.", issues: [] } };
}

const modelName = process.argv[2];
const server = await startModelServer(script);
const model = modelName
  ? new ChatOpenAI({ model: modelName })
  : new ChatOpenAI({
      model: "scripted",
      apiKey: "none",
      configuration: { baseURL: server.baseUrl("openai") },
    });

const agent = createAgent({
  model,
  tools: [readFile, searchCodebase],
  systemPrompt: "Review the pull request. Check how the changed code is used before you answer.",
  responseFormat: providerStrategy(Review),
  middleware: for_code_review({
    // Give it a `savePath` to keep the reviews between runs.
    etraceStore: new PRReviewETraceStore(),
    toReview: ({ verdict, issues }: z.infer<typeof Review>) => ({
      summary: verdict,
      findings: issues.map(({ message, kind }) => ({ title: message, pattern: kind })),
    }),
    onDecision: ({ tier, why }) => console.log(`  ${tier}: ${why}`),
    onWarning: (warning) => console.warn(warning),
  }),
});

for (const [from, to] of [
  ["2.32.2", "2.32.3"],
  ["2.32.3", "2.32.4"],
]) {
  const title = `Bump requests from ${from} to ${to}`;
  const diff = diffOf(
    { "requirements.txt": `requests==${from}\n` },
    { "requirements.txt": `requests==${to}\n` },
  );
  console.log(title);
  const { messages, structuredResponse } = await agent.invoke(
    { messages: [{ role: "user", content: `${title}\n\n${diff}` }] },
    { context: { title } },
  );
  console.log(
    `  ${messages.filter(ToolMessage.isInstance).length} tool calls: ${structuredResponse.verdict}`,
  );
}
await server.close();
