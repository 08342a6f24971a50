import { MemorySaver } from "@langchain/langgraph";
import { providerStrategy, toolCallLimitMiddleware, toolStrategy } from "langchain";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { CLEAN, countTurns, edit, FLAWED, Review, read, SKELETON, setUp } from "./agent.fixture.ts";
import { for_code_review } from "./index.ts";

describe("modes", () => {
  it("steps down to pattern on code, and never says that anything was clean", async () => {
    const { requests, createTestAgent, store } = await setUp();
    await store.store({
      prSignature: edit("=="),
      review: { ...CLEAN, patterns: ["Missing Auth"] },
    });
    await createTestAgent()(edit("!="));
    expect(requests[0].text).toContain("missing_auth");
    expect(requests[0].text).not.toMatch(/routine|none|Open no files/);
  });

  it("keeps skeleton with `strict: false`, and lists the code that differs", async () => {
    const { requests, createTestAgent, store } = await setUp();
    await store.store({ prSignature: edit("=="), review: CLEAN });
    await createTestAgent({ strict: false })(edit("!="));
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
    const { requests, createTestAgent, createModel, store, tiers } = await setUp(({ model }) =>
      model === "cheap" ? reply : { json: CLEAN },
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    await createTestAgent({ etraceMode: "adapt", adaptModel: createModel("cheap") })(edit("!="));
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
    const { createTestAgent, stored, warnings } = await setUp(() => ({ json }));
    await createTestAgent({}, { responseFormat: providerStrategy(schema) })(edit("=="));
    expect(await stored()).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining("toReview")]);
  });

  it("maps a schema with `toReview`, also when it arrives as a tool call", async () => {
    const args = { verdict: "reject", issues: ["SQL injection"] };
    const { createTestAgent, stored } = await setUp(({ tools }) => ({
      toolCalls: [{ name: tools.at(-1), args }],
    }));
    const toReview = ({ issues }) => ({
      findings: issues.map((title) => ({ title })),
      patterns: issues,
    });
    await createTestAgent(
      { toReview, maxToolCalls: 1 },
      { responseFormat: toolStrategy(Own) },
    )(edit("=="));
    expect((await stored()).map(({ review }) => review)).toEqual([
      { findings: [{ title: "SQL injection" }], patterns: ["sql_injection"] },
    ]);
  });

  it("keeps a verdict beside the summary", async () => {
    const { createTestAgent, stored } = await setUp(() => ({
      json: { ...CLEAN, approved: false },
    }));
    const responseFormat = providerStrategy(Review.extend({ approved: z.boolean() }));
    await createTestAgent({}, { responseFormat })(edit("=="));
    expect((await stored())[0].review.summary).toBe("approved: false\nA routine update.");
  });

  it("keeps a finding's own fields in its explanation", async () => {
    const finding = { title: "Open to all", file: "app.py", lines: [2, 3] };
    const { createTestAgent, stored } = await setUp(() => ({ json: { findings: [finding] } }));
    const shape = { title: z.string(), file: z.string(), lines: z.array(z.number()) };
    const responseFormat = providerStrategy(z.object({ findings: z.array(z.object(shape)) }));
    await createTestAgent({}, { responseFormat })(edit("=="));
    expect((await stored())[0].review.findings).toEqual([
      { title: "Open to all", explanation: "file: app.py\nlines: [2,3]" },
    ]);
  });

  it("masks a secret that the review quotes from a tool or from the message", async () => {
    const summary = "Logs in with Zx81mQpL04vTw, and with Qw7rT9yU2iOp5aSd.";
    const { createTestAgent, stored } = await setUp((request) =>
      countTurns(request) === 0
        ? read("DB_PASSWORD=Zx81mQpL04vTw")
        : { json: { ...CLEAN, summary } },
    );
    await createTestAgent()(`Test it with api_key = "Qw7rT9yU2iOp5aSd".\n\n${edit("==")}`);
    expect((await stored())[0].review.summary).toBe(
      "Logs in with [REDACTED], and with [REDACTED].",
    );
    expect(JSON.stringify(await stored())).not.toMatch(/Zx81|Qw7r/);
  });

  it("stores nothing from a failed run, from an empty reply, or with `autoStore: false`", async () => {
    const { createTestAgent, stored } = await setUp(
      ({ index }) => [{ status: 500 }, { text: " " }, { json: CLEAN }][index],
    );
    await expect(createTestAgent()(edit("=="))).rejects.toThrow();
    await createTestAgent({}, { responseFormat: undefined })(edit("=="));
    await createTestAgent({ autoStore: false })(edit("=="));
    expect(await stored()).toEqual([]);
  });

  it("stores nothing from a run that the user's own limit stopped", async () => {
    const { createTestAgent, store, stored } = await setUp(({ index }) =>
      index < 2 ? read(`file${index}`) : { json: CLEAN },
    );
    const ours = for_code_review({ etraceStore: store, codeReviewMode: false });
    const middleware = [...ours, toolCallLimitMiddleware({ runLimit: 1 })];
    expect((await createTestAgent({}, { middleware })(edit("=="))).structuredResponse).toEqual(
      CLEAN,
    );
    expect(await stored()).toEqual([]);
  });

  it("does not store a thread's earlier review for a run that gave none", async () => {
    const { createTestAgent, stored } = await setUp(({ index, tools }) =>
      index === 0 ? { toolCalls: [{ name: tools.at(-1), args: CLEAN }] } : { text: "No." },
    );
    const overrides = { responseFormat: toolStrategy(Review), checkpointer: new MemorySaver() };
    const review = createTestAgent({}, overrides);
    await review(edit("=="), { configurable: { thread_id: "1" } });
    await review(edit("!="), { configurable: { thread_id: "1" } });
    expect(await stored()).toHaveLength(1);
  });

  it("stores nothing from a reply that was cut off but still parses", async () => {
    const reply = { text: JSON.stringify(CLEAN), ending: "cut_off" };
    const { createTestAgent, stored } = await setUp(() => reply, "anthropic");
    expect((await createTestAgent()(edit("=="))).structuredResponse).toEqual(CLEAN);
    expect(await stored()).toEqual([]);
  });
});
