import { describe, expect, it } from "vitest";

import { CLEAN, edit, read, setUp } from "./agent.fixture.ts";

describe("code-review mode", () => {
  const lastOf = (request) => request.messages.at(-1).text;

  it("stops tools at 50 calls, nudges before that, and stores nothing", async () => {
    const { requests, createTestAgent, stored } = await setUp((request) =>
      /limit exceeded/.test(lastOf(request)) ? { json: CLEAN } : read(`file${request.index}`),
    );
    const result = await createTestAgent()(edit("=="));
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

  it("cuts old long output to its head and tail, for the model only", async () => {
    const paths = ["long", "a", "b", "c", "long"];
    const { requests, createTestAgent } = await setUp(({ index }) =>
      paths[index] ? read(paths[index]) : { json: CLEAN },
    );
    const result = await createTestAgent()(edit("=="));
    expect(requests[3].messages[2].text).toHaveLength(9008);
    expect(requests[4].messages[2].text).toMatch(/^HEADx{996}\n\[7008 characters.*\nx{996}TAIL$/);
    expect(lastOf(requests[5])).toHaveLength(9008);
    expect(result.messages[2].text).toHaveLength(9008);
  });
});
