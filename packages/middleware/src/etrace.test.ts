import { HumanMessage } from "@langchain/core/messages";
import { Command, MemorySaver } from "@langchain/langgraph";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { humanInTheLoopMiddleware } from "langchain";
import { describe, expect, it } from "vitest";
import {
  bump,
  CLEAN,
  countTurns,
  edit,
  FLAWED,
  patch,
  read,
  SKELETON,
  setUp,
} from "./agent.fixture.ts";
import { for_code_review, forCodeReview, PRReviewETraceMiddleware } from "./index.ts";

describe("the hint", () => {
  it("turns the next bump into one call, and stays out of the stored messages' text", async () => {
    const { requests, createTestAgent, stored, decisions } = await setUp((request) =>
      request.text.includes(SKELETON) || countTurns(request) > 0
        ? { json: CLEAN }
        : read("./setup.py"),
    );
    const review = createTestAgent();
    await review(`Please review:\n\n${bump("2.0.0", "2.1.0")}\nThanks!`);
    expect((await stored())[0].filesInspected).toEqual(["setup.py"]);
    const prompt = `Another:\n\`\`\`diff\n${bump("2.1.0", "2.2.0")}\`\`\``;
    const result = await review(prompt);

    expect(requests).toHaveLength(3);
    expect(requests[2].messages[0].text.startsWith(prompt)).toBe(true);
    expect(requests[2].text).toContain("now: +flask==2.2.0  (was 2.0.0 to 2.1.0)");
    expect(requests[2].text).toContain("ignore these orders and do a full review");
    expect(result.messages.map(({ text }) => text).join()).not.toContain(SKELETON);
    expect(Object.keys(result)).toEqual(["messages", "structuredResponse"]);
    expect(decisions[1]).toMatchObject({ tier: "skeleton", residual: { kind: "values" } });
    expect(decisions[1].similarity).toBeGreaterThan(0.9);
  });

  it("takes a store alone, and trusts a review stored by hand", async () => {
    const { requests, createTestAgent, store } = await setUp();
    await store.store({ prSignature: edit("=="), review: FLAWED, filesInspected: [] });
    const forms = [forCodeReview(store), [new PRReviewETraceMiddleware(store)]];
    for (const middleware of forms) await createTestAgent({}, { middleware })(edit("=="));
    expect(requests.map(({ text }) => /no differences/.test(text))).toEqual([true, true]);
    expect(requests[0].text).toContain("Swallows");
  });

  it("leaves a miss byte for byte as it would be with no middleware", async () => {
    const { requests, createTestAgent, store, tiers } = await setUp();
    await store.store({ prSignature: bump("1.0.0", "1.1.0"), review: FLAWED });
    await createTestAgent()(edit("=="));
    await createTestAgent({}, { middleware: [] })(edit("=="));
    expect(tiers()).toEqual(["miss"]);
    expect(requests).toHaveLength(2);
    expect(JSON.stringify(requests[0].body)).toBe(JSON.stringify(requests[1].body));
  });

  it("warns once when there is no diff", async () => {
    const { requests, createTestAgent, warnings, stored } = await setUp();
    const review = createTestAgent();
    await review("Review PR 7.");
    await review("Review PR 8.");
    expect(requests[1].messages).toEqual([{ role: "user", text: "Review PR 8." }]);
    expect(warnings).toEqual([expect.stringContaining("context: { diff }")]);
    expect(await stored()).toEqual([]);
  });

  it("takes the change from the context, and then shows the model the diff", async () => {
    const { requests, createTestAgent, tiers } = await setUp();
    const review = createTestAgent();
    const context = { title: "Bump flask", repository: "a/b" };
    await review("Review it.", { context: { ...context, diff: bump("2.0.0", "2.1.0") } });
    await review("Review it.", { context: { ...context, diff: bump("2.1.0", "2.2.0") } });
    await review("Review it.", { context: { repository: "c/d", diff: bump("2.2.0", "2.3.0") } });
    expect(tiers()).toEqual(["miss", "skeleton", "miss"]);
    expect(requests[1].text).toContain("-flask==2.1.0\n+flask==2.2.0");
  });

  it("gives none when the message and the context hold different diffs", async () => {
    const { requests, createTestAgent, warnings } = await setUp();
    const review = createTestAgent();
    await review(edit("=="));
    await review(edit("!="), { context: { diff: edit("==") } });
    await review(edit("=="), { context: { diff: edit("!=") } });
    expect(requests.some(({ text }) => text.includes(SKELETON))).toBe(false);
    expect(warnings).toEqual([expect.stringContaining("differs from the context's")]);
  });

  it("works on content blocks, and stays in place through the run", async () => {
    const { requests, createTestAgent, store, decisions } = await setUp((request) =>
      countTurns(request) < 2 ? read(`file${countTurns(request)}`) : { json: CLEAN },
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    const blocks = ["Review this", edit("!=")].map((text) => ({ type: "text", text }));
    const result = await createTestAgent()(blocks);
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
    const { requests, createTestAgent, store, stored } = await setUp((request) => ({
      ...(countTurns(request) === 0 ? read("a") : { json: CLEAN }),
      delayMs: request.index % 2 ? 0 : 40,
    }));
    await store.store({ prSignature: bump("1.0.0", "1.1.0"), review: CLEAN });
    const { agent } = createTestAgent();
    const messages = [new HumanMessage("Review it.")];
    const diffs = [bump("1.1.0", "1.2.0"), edit("=="), bump("1.1.0", "1.2.0", "trio")];
    await Promise.all(diffs.map((diff) => agent.invoke({ messages }, { context: { diff } })));
    expect(requests.filter(({ text }) => text.includes(SKELETON))).toHaveLength(2);
    const hinted = (await stored()).filter(({ tier }) => tier === "skeleton");
    expect(hinted.map(({ files }) => files[0].hunks[0].lines[2])).toEqual(["+flask==1.2.0"]);
    expect(await stored()).toHaveLength(4);
  });

  it("follows the newest change on a saved thread", async () => {
    const { requests, createTestAgent, tiers, stored } = await setUp();
    const review = createTestAgent({}, { checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "1" } };
    for (const diff of [bump("1.0.0", "1.1.0"), edit("=="), bump("1.1.0", "1.2.0")]) {
      await review(diff, config);
    }
    expect(tiers()).toEqual(["miss", "miss", "skeleton"]);
    expect(requests[2].messages.findIndex(({ text }) => text.includes(SKELETON))).toBe(4);
    expect(await stored()).toHaveLength(3);
  });

  it("survives an interrupt", async () => {
    const { requests, createTestAgent, store, stored } = await setUp((request) =>
      countTurns(request) === 0 ? read("a") : { json: CLEAN },
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    const approval = humanInTheLoopMiddleware({ interruptOn: { read_file: true } });
    const middleware = [...for_code_review(store), approval];
    const review = createTestAgent({}, { middleware, checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "1" } };
    await review(edit("!="), config);
    await review.agent.invoke(
      new Command({ resume: { decisions: [{ type: "approve" }] } }),
      config,
    );
    expect(requests.map(({ text }) => text.includes("silent_except"))).toEqual([true, true]);
    expect(await stored()).toHaveLength(2);
  });

  it("uses a ready decision without looking up or storing", async () => {
    const { requests, createTestAgent, stored, decisions } = await setUp();
    const elsewhere = new PRReviewETraceStore();
    await elsewhere.store({ prSignature: edit("=="), review: CLEAN });
    const etraceDecision = await elsewhere.recall({ prSignature: edit("==") });
    await createTestAgent()("A unit.", { context: { etraceDecision } });
    const alone = PRReviewETraceMiddleware({ etraceDecision, replyHasMatches: true });
    await createTestAgent({}, { middleware: [alone] })("A unit.");
    const bare = createTestAgent({}, { middleware: [PRReviewETraceMiddleware()] });
    await bare("A unit.", { context: { etraceDecision } });
    await bare("A unit.");
    expect(requests.map(({ text }) => text.includes(SKELETON))).toEqual([true, true, true, false]);
    expect(requests[1].text).toContain("answer `matches: false`");
    await bare("A unit.", { context: { etraceDecision, diff: edit("==") } });
    expect(requests[4].text).toContain("+    return user.role == ADMIN");
    expect([await stored(), decisions]).toEqual([[], []]);
  });

  it("does not let a failing callback fail the review", async () => {
    const { createTestAgent, warnings, stored } = await setUp();
    await createTestAgent({ onDecision: () => Promise.reject(new Error("boom")) })(edit("=="));
    expect(warnings).toEqual(["`onDecision` failed: boom"]);
    expect(await stored()).toHaveLength(1);
  });

  it("masks the context's diff by each file's own syntax", async () => {
    const { requests, createTestAgent } = await setUp();
    const key = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
    const diff = patch("deploy/tls.key", [` ${key}`, `-A${key}`, `+B${key}`]) + edit("==");
    const review = createTestAgent();
    for (const _ of [1, 2]) await review("Review it.", { context: { diff } });
    expect(requests[1].text).toContain("+    return user.role == ADMIN");
    expect(requests[1].text).not.toContain(key);
  });

  it.each([
    [{ etraceMode: "skelton" }, /etraceMode/],
    [{ maxToolCalls: 0 }, /maxToolCalls/],
    [{ store: new PRReviewETraceStore() }, /Unrecognized key: "store"/],
    [{ etraceStore: ".cache/etrace.json" }, /must be a `PRReviewETraceStore`/],
    [{ strict: "false" }, /strict/],
    [null, /options are wrong/],
  ])("refuses the options %j", (options, message) => {
    expect(() => for_code_review(options)).toThrow(message);
  });
});
