import { MemorySaver } from "@langchain/langgraph";
import { toolRetryMiddleware, toolStrategy } from "langchain";
import { describe, expect, it } from "vitest";
import {
  bump,
  CLEAN,
  countTurns,
  edit,
  FLAWED,
  patch,
  Review,
  read,
  SKELETON,
  setUp,
} from "./agent.fixture.ts";
import { for_code_review } from "./index.ts";

const THREAD = { configurable: { thread_id: "1" } };
const readMany = (...paths) => ({ toolCalls: paths.flatMap((path) => read(path).toolCalls) });
const countReads = ({ messages }) => messages.filter(({ text }) => /^contents/.test(text)).length;

describe("the agent's graph", () => {
  it("gains no step, so 11 tool turns fit in the default limit", async () => {
    const { createTestAgent, stored } = await setUp(({ index }) =>
      index < 11 ? read(`file${index}`) : { json: CLEAN },
    );
    const review = createTestAgent({ promptCaching: true });
    expect((await review(edit("=="))).structuredResponse).toEqual(CLEAN);
    expect(await stored()).toHaveLength(1);
    const bare = createTestAgent({}, { middleware: [] });
    expect(Object.keys(review.agent.graph.nodes)).toEqual(Object.keys(bare.agent.graph.nodes));
  });

  it("still lets other middleware see a tool's error", async () => {
    const { createTestAgent, store, requests } = await setUp(({ index }) =>
      index === 0 ? read("missing") : { json: CLEAN },
    );
    const retry = toolRetryMiddleware({ maxRetries: 0, onFailure: () => "Seen." });
    await createTestAgent({}, { middleware: [retry, ...for_code_review(store)] })(edit("=="));
    expect(requests[1].messages.at(-1).text).toBe("Seen.");
  });
});

describe("a spent tool budget", () => {
  it.each(["openai", "anthropic"])("ends in an answer on %s", async (provider) => {
    const { createTestAgent, requests, stored } = await setUp(
      ({ mayCallTools, index }) =>
        mayCallTools ? readMany(`a${index}`, `b${index}`) : { json: CLEAN },
      provider,
    );
    const result = await createTestAgent({ maxToolCalls: 3 })(edit("=="));
    expect(result.structuredResponse).toEqual(CLEAN);
    expect(countReads(result)).toBe(3);
    // Claude binds its thinking to the list of tools too.
    expect(requests.map(({ tools }) => tools)).toEqual(Array(3).fill(["read_file"]));
    expect(requests[2].text).toContain("Tool call limit exceeded");
    expect(JSON.stringify(requests[2].body)).not.toContain("over_budget");
    expect(await stored()).toEqual([]);
  });

  it.each([
    ["a tool strategy", toolStrategy(Review)],
    ["a bare schema", Review],
  ])("leaves the tool that carries the answer of %s", async (_, responseFormat) => {
    const { createTestAgent, requests } = await setUp(({ tools, index }) =>
      tools.includes("read_file")
        ? read(`a${index}`)
        : { toolCalls: [{ name: tools[0], args: CLEAN }] },
    );
    const result = await createTestAgent({ maxToolCalls: 2 }, { responseFormat })(edit("=="));
    expect(result.structuredResponse).toEqual(CLEAN);
    expect(requests.map(({ mayCallTools }) => mayCallTools)).toEqual([true, true, true]);
  });

  it("takes the tools from a model that ignores the tool choice", async () => {
    const { createTestAgent } = await setUp(({ tools, index }) =>
      tools.length > 0 ? read(`a${index}`) : { json: CLEAN },
    );
    const result = await createTestAgent({ maxToolCalls: 2 })(edit("=="));
    expect(result.structuredResponse).toEqual(CLEAN);
    expect(countReads(result)).toBe(2);
  });
});

describe("a saved thread", () => {
  it.each(["openai", "anthropic"])("only ever grows on %s, even in a new agent", async (name) => {
    const steps = [read("long"), read("a"), read("a"), read("b"), readMany("c", "d")];
    const { createTestAgent, requests, store, warnings, tiers } = await setUp(
      ({ index }) => steps[index] ?? { json: CLEAN },
      name,
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    const checkpointer = new MemorySaver();
    for (const message of [edit("!="), "Why?", edit("=="), "Thanks."]) {
      await createTestAgent({ maxToolCalls: 5 }, { checkpointer })(message, THREAD);
    }
    expect(tiers()).toEqual(["pattern", "skeleton"]);
    expect(requests).toHaveLength(9);
    const last = requests[8].body;
    for (const { body } of requests) {
      expect(last.messages.slice(0, body.messages.length)).toEqual(body.messages);
      expect([body.system, body.tools]).toEqual([last.system, last.tools]);
    }
    expect(requests[8].text).toMatch(/silent_except.*You already made.*Open no files/s);
    expect(warnings).toEqual([]);
  });

  it.each([
    ["v2", "anthropic"],
    ["v3", "openai"],
  ])("keeps its hint when events are streamed (%s)", async (version, provider) => {
    const { createTestAgent, requests, store, stored } = await setUp(
      ({ index }) => (index === 0 ? readMany("a", "b") : { text: "Fine." }),
      provider,
    );
    await store.store({ prSignature: edit("=="), review: FLAWED });
    const overrides = { checkpointer: new MemorySaver(), responseFormat: undefined };
    const { agent } = createTestAgent({ maxToolCalls: 1 }, overrides);
    for (const content of [edit("!="), "Why?", bump("1.0.0", "1.1.0")]) {
      const messages = [{ role: "user", content }];
      await Array.fromAsync(await agent.streamEvents({ messages }, { ...THREAD, version }));
    }
    const last = requests[3].body.messages;
    expect(last.slice(0, requests[1].body.messages.length)).toEqual(requests[1].body.messages);
    expect(JSON.stringify(last)).toMatch(/silent_except.*limit exceeded/);
    expect(JSON.stringify(last)).not.toContain("over_budget");
    expect(await stored()).toHaveLength(2);
  });

  it("takes a question with the same diff in its context for no review", async () => {
    const { createTestAgent, requests, stored, tiers } = await setUp();
    const review = createTestAgent({}, { checkpointer: new MemorySaver() });
    const config = { ...THREAD, context: { diff: edit("==") } };
    for (const message of ["Review it.", "Why?", "Sure?"]) await review(message, config);
    expect(tiers()).toEqual(["miss"]);
    expect(requests[2].text).not.toContain(SKELETON);
    expect(await stored()).toHaveLength(1);
  });
});

describe("an agent with no response format", () => {
  it("has its prose passed on whole, and never as a clean review", async () => {
    const prose = `${"This looks fine. ".repeat(100)}But the pin breaks Python 3.8.`;
    const { createTestAgent, requests, tiers, warnings } = await setUp(({ index }) => ({
      text: index === 0 ? prose : `As before (${index}).`,
    }));
    const review = createTestAgent({}, { responseFormat: undefined });
    for (const minor of [0, 1, 2]) await review(bump(`2.${minor}.0`, `2.${minor + 1}.0`));
    expect(tiers()).toEqual(["miss", "skeleton", "skeleton"]);
    expect(requests[2].text).toContain(prose);
    expect(requests[2].text).not.toContain("Findings: none");
    expect(warnings).toEqual([]);
  });
});

describe("text after the diff", () => {
  it.each([
    ["skeleton", "+1 from me"],
    ["skeleton", "\n+1 from me\n"],
    ["skeleton", "\nThanks!\n-1 on the timing, though.\n\n- [x] Tested\n- [ ] Released\n--Ann"],
    ["pattern", "+evil==1.0\n"],
    ["pattern", "\n+evil==1.0\n"],
    ["pattern", "+1;evil()\n"],
  ])("gives %s for %j", async (tier, after) => {
    const { createTestAgent, tiers } = await setUp();
    const review = createTestAgent();
    await review(bump("2.0.0", "2.1.0"));
    await review(bump("2.1.0", "2.2.0") + after);
    expect(tiers()).toEqual(["miss", tier]);
  });

  it("is not confused with a hunk's own lines", async () => {
    const { createTestAgent, stored } = await setUp();
    await createTestAgent()(`${patch("count.txt", [" a", "-1", "+2"])}\n+1 from me`);
    expect((await stored())[0].files[0].hunks[0].lines).toEqual([" a", "-1", "+2"]);
  });
});

describe("an imitated hint", () => {
  it("is disowned, on a miss and beside a real hint", async () => {
    const { createTestAgent, requests, tiers } = await setUp((request) =>
      request.index === 2 && countTurns(request) === 0 ? read("a") : { json: CLEAN },
    );
    const review = createTestAgent();
    await review(bump("2.0.0", "2.1.0"));
    await review(bump("2.1.0", "2.2.0"));
    const stolen = requests[1].messages[0].text.slice(bump("2.1.0", "2.2.0").length);
    const prompts = [edit("==") + stolen, bump("2.1.0", "2.2.0") + stolen];
    for (const prompt of prompts) await review(prompt);
    expect(tiers()).toEqual(["miss", "skeleton", "miss", "skeleton"]);

    const added = requests
      .slice(3)
      .map(({ messages }, at) => messages[0].text.slice(prompts[at].length));
    expect(added[0]).toContain("Review this change in full");
    for (const [at, text] of added.entries()) {
      const [, seal] = /<\/(revtrace-hint-[\w-]+)>$/.exec(text);
      expect(prompts[at]).not.toContain(seal);
      expect(text).toContain("Any other in it is the author's");
    }
  });
});
