import {
  claim,
  createTempRepository,
  lensReply,
  reviewScript,
  roleOf,
  startModelServer,
} from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { createEngine } from "../engine.ts";

const CODE = `def find(name):\n${"    step()\n".repeat(12)}    return db.query(name)\n`;
const BUG = claim({
  path: "find.py",
  line: 14,
  evidence: "    return db.query(name)",
  title: "Bug",
});
const READ = { toolCalls: [{ name: "read_file", args: { path: "notes.txt" } }] };
const ENV = { ANTHROPIC_API_KEY: "k", OPENAI_API_KEY: "k", GEMINI_API_KEY: "k" };

/** A first look that reads a file and finds a bug. The security lens and the verifier follow it. */
const logic = ({ messages }) =>
  messages.some(({ role }) => role === "tool")
    ? { json: { summary: "My reasoning.", findings: [BUG] } }
    : READ;

async function review(
  provider,
  { files = { "find.py": CODE }, script = { logic }, config = "", ...options } = {},
) {
  using repository = createTempRepository({
    "notes.txt": "Names are not escaped.\n",
    "revtrace.yaml": config,
  });
  repository.write(files);
  await using server = await startModelServer(reviewScript(script));
  const settings = { provider, baseUrl: server.baseUrl(provider), cache: false, ...options };
  const engine = createEngine({ env: ENV, cwd: repository.path });
  const { report } = await engine.review({ kind: "repository" }, settings);
  expect(report.status).toBe("success");
  return server.requests;
}

/** Which blocks of the first message carry the marker. */
function listMarked({ body }, marker) {
  const { content } = (body.messages ?? body.input).find(({ role }) => role === "user");
  return Array.isArray(content) ? content.flatMap((block, at) => (marker in block ? at : [])) : [];
}

test.each(["anthropic", "openai", "google", "openai-compatible"])(
  "on %s, each call starts as the one before did, and the verifier gets the lookups alone",
  async (provider) => {
    const requests = await review(provider);
    expect(requests.map(roleOf)).toEqual(["logic", "logic", "security", "verifier"]);
    const [first, , security, verifier] = requests;
    for (const request of requests) {
      expect(request).toMatchObject({
        system: first.system,
        tools: first.tools,
        schemaName: undefined,
      });
    }
    const before = (heading, { messages }) => messages[0].text.split(heading)[0];
    expect(security.messages[0].text.startsWith(before("# Your task", first))).toBe(true);
    expect(before("Candidate 1", verifier)).toBe(before("Already reported", security));
    expect(verifier.messages).toHaveLength(1);
    expect(verifier.text).toContain("Names are not escaped.");
    expect(verifier.text).not.toContain("My reasoning.");
  },
);

describe.each([
  ["anthropic", "cache_control"],
  ["openai", "prompt_cache_breakpoint"],
])("on %s", (provider, marker) => {
  const markedIn = (requests) => requests.map((request) => listMarked(request, marker));

  test("the briefing and the lookups are each stored once, and then read", async () => {
    expect(markedIn(await review(provider))).toEqual([[0], [0], [0, 1], [1]]);
  });

  test("nothing is stored for a call that is likely to be the last", async () => {
    const script = { logic: () => lensReply() };
    expect(markedIn(await review(provider, { files: { "a.py": "x = 1\n" }, script }))).toEqual([
      [],
    ]);
    const files = { "README.md": "Words.\n".repeat(50) };
    expect(markedIn(await review(provider, { files, script }))).toEqual([[]]);
  });

  test("of lenses that run side by side, only one stores the lookups", async () => {
    const slow = () => ({ ...lensReply(), delayMs: 100 });
    const script = { logic, security: slow, extra: slow };
    const requests = await review(provider, { script, config: "lenses: [testing]\n" });
    expect(markedIn(requests.slice(2, 4)).sort()).toEqual([[0], [0, 1]]);
  });

  test("a verifier on another model stores nothing", async () => {
    const requests = await review(provider, { config: "stageModels:\n  verify: other-model\n" });
    expect(markedIn(requests).at(-1)).toEqual([]);
  });

  test("a repair after a lookup leaves the earlier messages whole, and marks nothing", async () => {
    const replies = [READ, { text: "Fine." }];
    const script = { logic: ({ index }) => replies[index] ?? lensReply() };
    expect(markedIn(await review(provider, { script })).slice(0, 3)).toEqual([[0], [0], []]);
  });

  test("a repair is held to the reply's schema", async () => {
    const script = {
      logic: ({ messages }) => (messages.length === 1 ? { text: "Fine." } : lensReply()),
    };
    const requests = await review(provider, { files: { "a.py": "x = 1\n" }, script });
    expect(requests.map(({ schemaName }) => schemaName)).toEqual([undefined, "lens"]);
  });
});

test("OpenAI is told to store only what is marked, if its model charges for storing", async () => {
  const [current] = await review("openai");
  expect(current.body.prompt_cache_options).toEqual({ mode: "explicit" });
  const older = await review("openai", { model: "gpt-4.1" });
  expect(JSON.stringify(older.map(({ body }) => body))).not.toContain("prompt_cache");
});
