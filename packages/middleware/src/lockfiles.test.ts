import { MemorySaver } from "@langchain/langgraph";
import { diffOf } from "@revtrace/testkit";
import { createLockfileTwins, LOCKFILES } from "@revtrace/testkit/internal";
import { describe, expect, it } from "vitest";
import { SKELETON, setUp } from "./agent.fixture.ts";

const [path, write] = LOCKFILES.npm;
const zod = (version) => ({ name: "zod", version });
const project = (version, lockfile = write(zod(version))) => ({
  "package.json": `{\n  "dependencies": {\n    "zod": "^${version}"\n  }\n}\n`,
  [path]: lockfile,
});
const first = diffOf(project("4.1.0"), project("4.2.0"));
const next = diffOf(project("4.2.0"), project("4.3.0"));

describe("a bump with its lockfile", () => {
  it.each([
    ["message", [next]],
    ["message's blocks", [[{ type: "text", text: next }]]],
    ["context", ["Review it.", { context: { diff: next } }]],
  ])("takes one call, without the lockfile's lines, when it is in the %s", async (_, input) => {
    const { createTestAgent, requests, tiers } = await setUp();
    const review = createTestAgent();
    await review(first);
    await review(...input);
    expect(tiers()).toEqual(["miss", "skeleton"]);
    expect(requests.map(({ text }) => text.includes("sha512-"))).toEqual([true, false]);
    for (const shown of [SKELETON, '+    "zod": "^4.3.0"', "zod 4.2.0 → 4.3.0"]) {
      expect(requests[1].text).toContain(shown);
    }
  });

  it("is sent alike on a follow-up, and saved as the user wrote it", async () => {
    const { createTestAgent, requests } = await setUp();
    await createTestAgent()(first);
    const review = createTestAgent({}, { checkpointer: new MemorySaver() });
    const thread = { configurable: { thread_id: "1" } };
    await review(next, thread);
    const { messages } = await review("Why?", thread);
    const [, asked, followed] = requests.map((request) => request.messages);
    expect(followed.slice(0, asked.length)).toEqual(asked);
    expect(messages[0].text).toBe(next);
  });

  it.each(createLockfileTwins(write, zod("4.2.0"), "4.3.0"))(
    "is read in full with a twin of the lockfile: $kind",
    async ({ text }) => {
      const { createTestAgent, requests, tiers } = await setUp();
      const review = createTestAgent();
      const twin = diffOf(project("4.2.0"), project("4.3.0", text));
      await review(first);
      await review(twin);
      expect(tiers()).toEqual(["miss", "pattern"]);
      expect(requests[1].text).toContain(twin);
    },
  );
});
