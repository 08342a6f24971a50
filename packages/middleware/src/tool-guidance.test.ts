import { describe, expect, it } from "vitest";

import { CLEAN, edit, read, setUp } from "./agent.fixture.ts";

describe("code-review mode", () => {
  const lastOf = (request) => request.messages.at(-1).text;

  it("stops tools at 50 calls, nudges before that, and stores nothing", async () => {
    const { requests, createTestAgent, stored } = await setUp((request) =>
      request.mayCallTools ? read(`file${request.index}`) : { json: CLEAN },
    );
    const result = await createTestAgent()(edit("=="), { recursionLimit: 102 });
    expect(result.messages.filter(({ text }) => text.startsWith("contents"))).toHaveLength(50);
    expect(requests.findIndex(({ text }) => text.includes("Finish the review now"))).toBe(45);
    expect(result.structuredResponse).toEqual(CLEAN);
    expect(await stored()).toEqual([]);
  });

  it("nudges on a repeated call and on a repeated error", async () => {
    const paths = ["a", "b", "a", "missing1", "missing2"];
    const { requests, createTestAgent, stored } = await setUp(({ index }) =>
      paths[index] ? read(paths[index]) : { json: CLEAN },
    );
    const result = await createTestAgent()(edit("=="));
    const notes = requests.map((request) => /\[Note: (\w+ \w+)/.exec(lastOf(request))?.[1] ?? "");
    expect(notes).toEqual(["", "", "", "You already", "", "This error"]);
    expect(JSON.stringify(result.messages)).not.toContain("[Note");
    expect((await stored())[0].filesInspected).toEqual(["a", "b"]);
  });
});
