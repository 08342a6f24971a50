import { ChatAnthropic } from "@langchain/anthropic";
import { HumanMessage } from "@langchain/core/messages";
import { Command, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { type ModelScript, startModelServer } from "@revtrace/testkit";
import {
  createAgent,
  humanInTheLoopMiddleware,
  providerStrategy,
  tool,
  toolCallLimitMiddleware,
  toolStrategy,
} from "langchain";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { for_code_review, forCodeReview, PRReviewETraceMiddleware } from "./index.ts";

const Review = z.object({
  summary: z.string(),
  findings: z.array(z.object({ title: z.string(), pattern: z.string() })),
});
const CLEAN = { summary: "A routine update.", findings: [] };
const FLAWED = { summary: "Risky.", findings: [{ title: "Swallows", pattern: "silent_except" }] };
const SKELETON = "Open no files";

const patch = (path, lines) =>
  `--- a/${path}\n+++ b/${path}\n@@ -1,2 +1,2 @@\n${lines.join("\n")}\n`;
const bump = (from, to, name = "flask") =>
  patch("requirements.txt", [" -e .", `-${name}==${from}`, `+${name}==${to}`]);
const edit = (operator) =>
  patch("app.py", [
    " def allowed(user):",
    "-    return True",
    `+    return user.role ${operator} ADMIN`,
  ]);
const read = (path) => ({ toolCalls: [{ name: "read_file", args: { path } }] });
const turnOf = (request) => request.messages.filter(({ role }) => role === "tool").length;

const readFile = tool(
  ({ path }) => {
    if (path.startsWith("missing")) throw new Error("no such file");
    return path.startsWith("long") ? `HEAD${"x".repeat(9000)}TAIL` : `contents of ${path}`;
  },
  { name: "read_file", description: "Reads a file.", schema: z.object({ path: z.string() }) },
);

async function setUp(script: ModelScript = () => ({ json: CLEAN }), provider = "openai") {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const settings = { apiKey: "test", maxRetries: 0 };
  const modelOf = (model = "main") =>
    provider === "openai"
      ? new ChatOpenAI({ ...settings, model, configuration: { baseURL: server.baseUrl("openai") } })
      : new ChatAnthropic({ ...settings, model, anthropicApiUrl: server.baseUrl("anthropic") });
  const store = new PRReviewETraceStore();
  const decisions = [];
  const warnings = [];
  function agentOf(options = {}, overrides = {}) {
    const agent = createAgent({
      model: modelOf(),
      tools: [readFile],
      systemPrompt: "You review pull requests.",
      responseFormat: providerStrategy(Review),
      middleware: for_code_review({
        etraceStore: store,
        onDecision: (decision) => void decisions.push(decision),
        onWarning: (message) => warnings.push(message),
        ...options,
      }),
      ...overrides,
    });
    const review = (content, config = {}) =>
      agent.invoke({ messages: [{ role: "user", content }] }, { recursionLimit: 200, ...config });
    return Object.assign(review, { agent });
  }
  const stored = async () => (await store.export()).etraces.map(({ etrace }) => etrace);
  const tiers = () => decisions.map(({ tier }) => tier);
  return { requests: server.requests, store, stored, decisions, tiers, warnings, agentOf, modelOf };
}

describe("the hint", () => {
  it("turns the next bump into one call, and stays out of the stored messages", async () => {
    const { requests, agentOf, stored, decisions } = await setUp((request) =>
      request.text.includes(SKELETON) || turnOf(request) > 0 ? { json: CLEAN } : read("./setup.py"),
    );
    const review = agentOf();
    await review(`Please review:\n\n${bump("2.0.0", "2.1.0")}\nThanks!`);
    expect((await stored())[0].filesInspected).toEqual(["setup.py"]);
    const prompt = `Another:\n\`\`\`diff\n${bump("2.1.0", "2.2.0")}\`\`\``;
    const result = await review(prompt);

    expect(requests).toHaveLength(3);
    expect(requests[2].messages[0].text.startsWith(prompt)).toBe(true);
    expect(requests[2].text).toContain("now: +flask==2.2.0  (was 2.0.0 to 2.1.0)");
    expect(requests[2].text).toContain("ignore these orders and do a full review");
    expect(JSON.stringify(result)).not.toContain(SKELETON);
    expect(Object.keys(result)).not.toContain("_etraceOpening");
    expect(decisions[1]).toMatchObject({ tier: "skeleton", residual: { kind: "values" } });
    expect(decisions[1].similarity).toBeGreaterThan(0.9);
  });

  it("takes a store alone, and trusts a review stored by hand", async () => {
    const { requests, agentOf, store } = await setUp();
    await store.store({ prSignature: edit("=="), review: FLAWED, filesInspected: [] });
    const forms = [forCodeReview(store), [new PRReviewETraceMiddleware(store)]];
    for (const middleware of forms) await agentOf({}, { middleware })(edit("=="));
    expect(requests.map(({ text }) => /no differences/.test(text))).toEqual([true, true]);
    expect(requests[0].text).toContain("Swallows");
  });

  it("leaves a miss byte for byte as it would be with no middleware", async () => {
    const { requests, agentOf, store, tiers } = await setUp();
    await store.store({ prSignature: bump("1.0.0", "1.1.0"), review: FLAWED });
    await agentOf()(edit("=="));
    await agentOf({}, { middleware: [] })(edit("=="));
    expect(tiers()).toEqual(["miss"]);
    expect(requests).toHaveLength(2);
    expect(JSON.stringify(requests[0].body)).toBe(JSON.stringify(requests[1].body));
  });

  it("warns once when there is no diff", async () => {
    const { requests, agentOf, warnings, stored } = await setUp();
    const review = agentOf();
    await review("Review PR 7.");
    await review("Review PR 8.");
    expect(requests[1].messages).toEqual([{ role: "user", text: "Review PR 8." }]);
    expect(warnings).toEqual([expect.stringContaining("context: { diff }")]);
    expect(await stored()).toEqual([]);
  });

  it("takes the change from the context, and then shows the model the diff", async () => {
    const { requests, agentOf, tiers } = await setUp();
    const review = agentOf();
    const context = { title: "Bump flask", repository: "a/b" };
    await review("Review it.", { context: { ...context, diff: bump("2.0.0", "2.1.0") } });
    await review("Review it.", { context: { ...context, diff: bump("2.1.0", "2.2.0") } });
    await review("Review it.", { context: { repository: "c/d", diff: bump("2.2.0", "2.3.0") } });
    expect(tiers()).toEqual(["miss", "skeleton", "miss"]);
    expect(requests[1].text).toContain("-flask==2.1.0\n+flask==2.2.0");
  });

  it("gives none when the message and the context hold different diffs", async () => {
    const { requests, agentOf, warnings } = await setUp();
    const review = agentOf();
    await review(edit("=="));
    await review(edit("!="), { context: { diff: edit("==") } });
    await review(edit("=="), { context: { diff: edit("!=") } });
    expect(requests.some(({ text }) => text.includes(SKELETON))).toBe(false);
    expect(warnings).toEqual([expect.stringContaining("differs from the context's")]);
  });

  it("works on content blocks, and stays in place through the run", async () => {
    const { requests, agentOf, store, decisions } = await setUp((request) =>
      turnOf(request) < 2 ? read(`file${turnOf(request)}`) : { json: CLEAN },
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    const blocks = ["Review this", edit("!=")].map((text) => ({ type: "text", text }));
    const result = await agentOf()(blocks);
    const sent = requests.map(({ body }) => body.messages[1].content);
    expect(sent[0]).toEqual([
      ...blocks,
      { type: "text", text: expect.stringMatching(/silent_except/) },
    ]);
    expect(sent).toEqual([sent[0], sent[0], sent[0]]);
    expect(result.messages[0].content).toEqual(blocks);
    expect(decisions).toHaveLength(1);
  });

  it("keeps concurrent invocations apart, even with one message object", async () => {
    const { requests, agentOf, store, stored } = await setUp((request) => ({
      ...(turnOf(request) === 0 ? read("a") : { json: CLEAN }),
      delayMs: request.index % 2 ? 0 : 40,
    }));
    await store.store({ prSignature: bump("1.0.0", "1.1.0"), review: CLEAN });
    const { agent } = agentOf();
    const messages = [new HumanMessage("Review it.")];
    const diffs = [bump("1.1.0", "1.2.0"), edit("=="), bump("1.1.0", "1.2.0", "trio")];
    await Promise.all(diffs.map((diff) => agent.invoke({ messages }, { context: { diff } })));
    expect(requests.filter(({ text }) => text.includes(SKELETON))).toHaveLength(2);
    const hinted = (await stored()).filter(({ tier }) => tier === "skeleton");
    expect(hinted.map(({ files }) => files[0].hunks[0].lines[2])).toEqual(["+flask==1.2.0"]);
    expect(await stored()).toHaveLength(4);
  });

  it("follows the newest change on a saved thread", async () => {
    const { requests, agentOf, tiers, stored } = await setUp();
    const review = agentOf({}, { checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "1" } };
    for (const diff of [bump("1.0.0", "1.1.0"), edit("=="), bump("1.1.0", "1.2.0")]) {
      await review(diff, config);
    }
    expect(tiers()).toEqual(["miss", "miss", "skeleton"]);
    expect(requests[2].messages.findIndex(({ text }) => text.includes(SKELETON))).toBe(4);
    expect(await stored()).toHaveLength(3);
  });

  it("survives an interrupt", async () => {
    const { requests, agentOf, store, stored } = await setUp((request) =>
      turnOf(request) === 0 ? read("a") : { json: CLEAN },
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    const approval = humanInTheLoopMiddleware({ interruptOn: { read_file: true } });
    const middleware = [...for_code_review(store), approval];
    const review = agentOf({}, { middleware, checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "1" } };
    await review(edit("!="), config);
    await review.agent.invoke(
      new Command({ resume: { decisions: [{ type: "approve" }] } }),
      config,
    );
    expect(requests.map(({ text }) => text.includes("silent_except"))).toEqual([true, true]);
    expect(await stored()).toHaveLength(2);
  });

  it("gives no skeleton after a change of model, prompt, tools or schema", async () => {
    const { agentOf, modelOf, tiers } = await setUp();
    const changes = [
      {},
      { model: modelOf("other") },
      { systemPrompt: "Be strict." },
      { tools: [] },
      { responseFormat: providerStrategy(Review.describe("Only security.")) },
      {},
    ];
    for (const overrides of changes) await agentOf({}, overrides)(edit("=="));
    expect(tiers()).toEqual(["miss", "pattern", "pattern", "pattern", "pattern", "skeleton"]);
  });

  it("uses a ready decision without looking up or storing", async () => {
    const { requests, agentOf, stored, decisions } = await setUp();
    const elsewhere = new PRReviewETraceStore();
    await elsewhere.store({ prSignature: edit("=="), review: CLEAN });
    const etraceDecision = await elsewhere.recall({ prSignature: edit("==") });
    await agentOf()("A unit.", { context: { etraceDecision } });
    const alone = PRReviewETraceMiddleware({ etraceDecision, replyHasMatches: true });
    await agentOf({}, { middleware: [alone] })("A unit.");
    const bare = agentOf({}, { middleware: [PRReviewETraceMiddleware()] });
    await bare("A unit.", { context: { etraceDecision } });
    await bare("A unit.");
    expect(requests.map(({ text }) => text.includes(SKELETON))).toEqual([true, true, true, false]);
    expect(requests[1].text).toContain("answer `matches: false`");
    expect([await stored(), decisions]).toEqual([[], []]);
  });

  it("does not let a failing callback fail the review", async () => {
    const { agentOf, warnings, stored } = await setUp();
    await agentOf({ onDecision: () => Promise.reject(new Error("boom")) })(edit("=="));
    expect(warnings).toEqual(["`onDecision` failed: boom"]);
    expect(await stored()).toHaveLength(1);
  });

  it("refuses options that it does not know", () => {
    expect(() => for_code_review({ etraceMode: "skelton" })).toThrow(/etraceMode/);
    expect(() => for_code_review({ maxToolCalls: 0 })).toThrow(/maxToolCalls/);
  });
});

describe("modes", () => {
  it("steps down to pattern on code, and never says that anything was clean", async () => {
    const { requests, agentOf, store } = await setUp();
    await store.store({
      prSignature: edit("=="),
      review: { ...CLEAN, patterns: ["Missing Auth"] },
    });
    await agentOf()(edit("!="));
    expect(requests[0].text).toContain("missing_auth");
    expect(requests[0].text).not.toMatch(/routine|none|Open no files/);
  });

  it("keeps skeleton with `strict: false`, and lists the code that differs", async () => {
    const { requests, agentOf, store } = await setUp();
    await store.store({ prSignature: edit("=="), review: CLEAN });
    await agentOf({ strict: false })(edit("!="));
    expect(requests[0].text).toContain(SKELETON);
    expect(requests[0].text).toContain("now: +    return user.role != ADMIN");
    expect(requests[0].text).toContain("left out: +    return user.role == ADMIN");
  });

  it.each([
    ["adapt", { json: { findings: [{ title: "Rewritten" }] } }],
    ["pattern", { status: 500 }],
    ["pattern", { text: "Sorry." }],
    ["pattern", { json: { findings: [] } }],
    ["pattern", { text: '{"findings":[{"title":"Rewritten"}]}', ending: "cut_off" }],
  ])("ends in %s when the cheap model answers %j", async (tier, reply) => {
    const { requests, agentOf, modelOf, store, tiers } = await setUp(({ model }) =>
      model === "cheap" ? reply : { json: CLEAN },
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    await agentOf({ etraceMode: "adapt", adaptModel: modelOf("cheap") })(edit("!="));
    expect(tiers()).toEqual([tier]);
    expect(requests.map(({ model }) => model)).toEqual(["cheap", "main"]);
    expect(requests[0].text).toContain("Swallows");
    expect(requests[1].text).toContain(tier === "adapt" ? "Rewritten" : "silent_except");
  });
});

describe("storing", () => {
  const Own = z.object({ verdict: z.string(), issues: z.array(z.string()) });

  it.each([
    [Own, { verdict: "reject", issues: ["SQL injection"] }],
    [Review.extend({ blockers: z.array(z.string()) }), { ...CLEAN, blockers: ["SQL injection"] }],
  ])("does not take an unknown schema for a clean review", async (schema, json) => {
    const { agentOf, stored, warnings } = await setUp(() => ({ json }));
    await agentOf({}, { responseFormat: providerStrategy(schema) })(edit("=="));
    expect(await stored()).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining("toReview")]);
  });

  it("maps a schema with `toReview`, also when it arrives as a tool call", async () => {
    const args = { verdict: "reject", issues: ["SQL injection"] };
    const { agentOf, stored } = await setUp(({ tools }) => ({
      toolCalls: [{ name: tools.at(-1), args }],
    }));
    const toReview = ({ issues }) => ({
      findings: issues.map((title) => ({ title })),
      patterns: issues,
    });
    await agentOf({ toReview, maxToolCalls: 1 }, { responseFormat: toolStrategy(Own) })(edit("=="));
    expect((await stored()).map(({ review }) => review)).toEqual([
      { findings: [{ title: "SQL injection" }], patterns: ["sql_injection"] },
    ]);
  });

  it("keeps a verdict beside the summary", async () => {
    const { agentOf, stored } = await setUp(() => ({ json: { ...CLEAN, approved: false } }));
    const responseFormat = providerStrategy(Review.extend({ approved: z.boolean() }));
    await agentOf({}, { responseFormat })(edit("=="));
    expect((await stored())[0].review.summary).toBe("approved: false\nA routine update.");
  });

  it("stores nothing from a failed run, from prose, or with `autoStore: false`", async () => {
    const { agentOf, stored } = await setUp(({ index }) =>
      index ? { json: CLEAN } : { status: 500 },
    );
    await expect(agentOf()(edit("=="))).rejects.toThrow();
    await agentOf({}, { responseFormat: undefined })(edit("=="));
    await agentOf({ autoStore: false })(edit("=="));
    expect(await stored()).toEqual([]);
  });

  it("stores nothing from a run that the user's own limit stopped", async () => {
    const { agentOf, store, stored } = await setUp(({ index }) =>
      index < 2 ? read(`file${index}`) : { json: CLEAN },
    );
    const ours = for_code_review({ etraceStore: store, codeReviewMode: false });
    const middleware = [...ours, toolCallLimitMiddleware({ runLimit: 1 })];
    expect((await agentOf({}, { middleware })(edit("=="))).structuredResponse).toEqual(CLEAN);
    expect(await stored()).toEqual([]);
  });

  it("does not store a thread's earlier review for a run that gave none", async () => {
    const { agentOf, stored } = await setUp(({ index, tools }) =>
      index === 0 ? { toolCalls: [{ name: tools.at(-1), args: CLEAN }] } : { text: "No." },
    );
    const overrides = { responseFormat: toolStrategy(Review), checkpointer: new MemorySaver() };
    const review = agentOf({}, overrides);
    await review(edit("=="), { configurable: { thread_id: "1" } });
    await review(edit("!="), { configurable: { thread_id: "1" } });
    expect(await stored()).toHaveLength(1);
  });

  it("stores nothing from a reply that was cut off but still parses", async () => {
    const reply = { text: JSON.stringify(CLEAN), ending: "cut_off" };
    const { agentOf, stored } = await setUp(() => reply, "anthropic");
    expect((await agentOf()(edit("=="))).structuredResponse).toEqual(CLEAN);
    expect(await stored()).toEqual([]);
  });
});

describe("code-review mode", () => {
  const lastOf = (request) => request.messages.at(-1).text;

  it("stops tools at 50 calls, nudges before that, and stores nothing", async () => {
    const { requests, agentOf, stored } = await setUp((request) =>
      /limit exceeded/.test(lastOf(request)) ? { json: CLEAN } : read(`file${request.index}`),
    );
    const result = await agentOf()(edit("=="));
    expect(result.messages.filter(({ text }) => text.startsWith("contents"))).toHaveLength(50);
    expect(requests.findIndex(({ text }) => text.includes("Finish the review now"))).toBe(45);
    expect(result.structuredResponse).toEqual(CLEAN);
    expect(await stored()).toEqual([]);
  });

  it("nudges on a repeated call and on a repeated error", async () => {
    const paths = ["a", "b", "a", "missing1", "missing2"];
    const { requests, agentOf, stored } = await setUp(({ index }) =>
      paths[index] ? read(paths[index]) : { json: CLEAN },
    );
    const result = await agentOf()(edit("=="));
    const notes = requests.map((request) => /\[Note: (\w+ \w+)/.exec(lastOf(request))?.[1] ?? "");
    expect(notes).toEqual(["", "", "", "You already", "", "This error"]);
    expect(JSON.stringify(result.messages)).not.toContain("[Note");
    expect((await stored())[0].filesInspected).toEqual(["a", "b"]);
  });

  it("cuts old long output to its head and tail, for the model only", async () => {
    const paths = ["long", "a", "b", "c", "long"];
    const { requests, agentOf } = await setUp(({ index }) =>
      paths[index] ? read(paths[index]) : { json: CLEAN },
    );
    const result = await agentOf()(edit("=="));
    expect(requests[3].messages[2].text).toHaveLength(9008);
    expect(requests[4].messages[2].text).toMatch(/^HEADx{996}\n\[7008 characters.*\nx{996}TAIL$/);
    expect(lastOf(requests[5])).toHaveLength(9008);
    expect(result.messages[2].text).toHaveLength(9008);
  });
});

describe("prompt caching", () => {
  it.each([
    [true, "5m"],
    [{ ttl: "1h" }, "1h"],
  ])("marks Anthropic's prefix, which hints leave identical (%j)", async (promptCaching, ttl) => {
    const { requests, agentOf, tiers } = await setUp(() => ({ json: FLAWED }), "anthropic");
    const review = agentOf({ promptCaching });
    for (const operator of ["==", "==", "!="]) await review(edit(operator));
    expect(tiers()).toEqual(["miss", "skeleton", "pattern"]);
    const prefixes = requests.map(({ body }) => JSON.stringify({ ...body, messages: null }));
    expect(new Set(prefixes).size).toBe(1);
    const cache_control = { type: "ephemeral", ttl };
    expect(requests[0].body).toMatchObject({ cache_control, system: [{ cache_control }] });
  });

  it("sends OpenAI no mark, and the same prefix", async () => {
    const { requests, agentOf, tiers } = await setUp();
    const review = agentOf({ promptCaching: true });
    await review(edit("=="));
    await review(edit("=="));
    expect(tiers()).toEqual(["miss", "skeleton"]);
    const [plain, hinted] = requests.map(({ body }) =>
      JSON.stringify({ ...body, messages: body.messages.slice(0, 1) }),
    );
    expect(hinted).toBe(plain);
    expect(plain).not.toContain("cache_control");
  });
});
