import { modelFallbackMiddleware, providerStrategy, tool } from "langchain";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { CLEAN, edit, Review, setUp } from "./agent.fixture.ts";
import { for_code_review } from "./index.ts";

describe("the reviewer's fingerprint", () => {
  it("gives no skeleton after a change of model, prompt, tools or schema", async () => {
    const { createTestAgent, createModel, tiers } = await setUp();
    const changes = [
      {},
      { model: createModel("other") },
      { systemPrompt: "Be strict." },
      { tools: [] },
      { responseFormat: providerStrategy(Review.describe("Only security.")) },
      {},
    ];
    for (const overrides of changes) await createTestAgent({}, overrides)(edit("=="));
    expect(tiers()).toEqual(["miss", "pattern", "pattern", "pattern", "pattern", "skeleton"]);
  });

  it("gives no skeleton after a change of a tool's arguments or of the tool budget", async () => {
    const { createTestAgent, tiers } = await setUp();
    const taking = (shape) => ({
      tools: [tool(() => "", { name: "read", description: "Reads.", schema: z.object(shape) })],
    });
    await createTestAgent({}, taking({ path: z.string() }))(edit("=="));
    await createTestAgent({}, taking({ path: z.string().describe("Tests only.") }))(edit("=="));
    await createTestAgent({ maxToolCalls: 5 }, taking({ path: z.string() }))(edit("=="));
    await createTestAgent({}, taking({ path: z.string() }))(edit("=="));
    expect(tiers()).toEqual(["miss", "pattern", "pattern", "skeleton"]);
  });

  it.each([
    ["anthropic", ["other", { tags: ["a"] }], ["main", { tags: ["b"] }]],
    ["openai", ["main", { reasoning: { effort: "low" } }], ["main", { tags: ["b"] }]],
  ])("sees through `withConfig` on %s", async (provider, different, same) => {
    const { createTestAgent, createModel, tiers } = await setUp(undefined, provider);
    for (const [name, config] of [["main", { tags: ["a"] }], different, same]) {
      await createTestAgent({}, { model: createModel(name).withConfig(config) })(edit("=="));
    }
    expect(tiers()).toEqual(["miss", "pattern", "skeleton"]);
  });

  it("does not credit a fallback's review to the model that failed", async () => {
    const { createTestAgent, createModel, store, stored } = await setUp(({ model }) =>
      model === "main" ? { status: 500 } : { json: CLEAN },
    );
    const middleware = [modelFallbackMiddleware(createModel("weak")), ...for_code_review(store)];
    expect((await createTestAgent({}, { middleware })(edit("=="))).structuredResponse).toEqual(
      CLEAN,
    );
    expect(await stored()).toEqual([]);
  });
});
