import { describe, expect, it } from "vitest";

import { edit, FLAWED, setUp } from "./agent.fixture.ts";

describe("prompt caching", () => {
  it.each([
    [true, "5m"],
    [{ ttl: "1h" }, "1h"],
  ])("marks Anthropic's prefix, which hints leave identical (%j)", async (promptCaching, ttl) => {
    const { requests, createTestAgent, tiers } = await setUp(() => ({ json: FLAWED }), "anthropic");
    const review = createTestAgent({ promptCaching });
    for (const operator of ["==", "==", "!="]) await review(edit(operator));
    expect(tiers()).toEqual(["miss", "skeleton", "pattern"]);
    const prefixes = requests.map(({ body }) => JSON.stringify({ ...body, messages: null }));
    expect(new Set(prefixes).size).toBe(1);
    const cache_control = { type: "ephemeral", ttl };
    expect(requests[0].body).toMatchObject({ cache_control, system: [{ cache_control }] });
  });

  it("sends OpenAI no mark, and the same prefix", async () => {
    const { requests, createTestAgent, tiers } = await setUp();
    const review = createTestAgent({ promptCaching: true });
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
