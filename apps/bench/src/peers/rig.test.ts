import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { git } from "../histories.ts";
import { serialRoundTrips } from "./figures.ts";
import { countConversationTokens } from "./model.ts";
import { checkOutcome, startRig } from "./rig.ts";
import { FINDING, MODEL } from "./tool.ts";

const scratch = await mkdtemp(join(tmpdir(), "peers-"));
const repository = join(scratch, "histories/project");
git(scratch, "init", "--quiet", repository);
const author = ["-c", "user.name=a", "-c", "user.email=a@example.com"];
git(repository, ...author, "commit", "--quiet", "--allow-empty", "--message=First");
const head = git(repository, "rev-parse", "HEAD").trim();
const change = { repository, base: head, head };
const rig = await startRig(scratch, undefined);

afterAll(async () => {
  await rig[Symbol.asyncDispose]();
  await rm(scratch, { recursive: true });
});

/** Runs `program` as a tool. It can call `ask(fields)`. */
async function run(program, delayMs = 0) {
  const body = { model: MODEL, messages: [{ role: "user", content: "Review this." }] };
  const ask = `const ask = (fields) => fetch(process.env.URL + "/chat/completions",
    { method: "POST", body: JSON.stringify({ ...${JSON.stringify(body)}, ...fields }) });`;
  const tool = {
    command: ({ baseUrl }) => ({
      file: process.execPath,
      args: ["--input-type=module", "-e", `${ask} ${program}; console.log("done")`],
      env: { URL: baseUrl },
    }),
    answer: () => ({ step: "review", reply: { text: "Fine." } }),
    read: () => ({ findings: [] }),
  };
  return rig.run({ tool, change, outcome: {}, home: await rig.emptyHome(), delayMs });
}

test("sees which calls waited for each other", async () => {
  const { calls } = await run("await ask(); await ask()", 5);
  expect(serialRoundTrips(calls)).toBe(2);
});

test("counts tool definitions, reply schemas and the tool calls that are sent back", async () => {
  const user = { role: "user", content: "Review this." };
  const call = { id: "1", function: { name: "read", arguments: '{"path":"a.ts"}' } };
  const variants = [
    {},
    { tools: [{ function: { name: "read" } }] },
    { response_format: { json_schema: { name: "reply", schema: {} } } },
    {
      messages: [
        user,
        { role: "assistant", tool_calls: [call] },
        { role: "tool", tool_call_id: "1" },
      ],
    },
  ];
  const { calls } = await run(
    `for (const fields of ${JSON.stringify(variants)}) await ask(fields)`,
  );
  const [plain, ...others] = calls.map(({ request }) => countConversationTokens(request));
  expect(others.map((tokens) => tokens > plain + 4)).toEqual([true, true, true]);
});

test("keeps the caller's keys from a tool", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "the caller's");
  const { stdout } = await run("console.log(Object.keys(process.env).join())");
  vi.unstubAllEnvs();
  expect(stdout).toContain("HTTPS_PROXY");
  expect(stdout).not.toContain("ANTHROPIC_API_KEY");
});

test("fails a run that uses the proxy", async () => {
  await expect(run('await fetch(process.env.HTTP_PROXY + "/usage")')).rejects.toThrow(
    "It tried to reach /usage",
  );
});

test("fails a run whose request the server refuses", async () => {
  await expect(run('await ask({ tool_choice: "auto" })')).rejects.toThrow("refused a request");
});

const defect = { path: "a.ts" };
const reported = { path: "a.ts", text: FINDING };
const sound = { exitCode: 0, log: "", findings: [reported] };

test.each([
  ["didn't report", { findings: [] }, { defect }],
  ["didn't report", { findings: [{ ...reported, path: "b.ts" }] }, { defect }],
  ["2 findings, not 1", { findings: [reported, reported] }, { defect }],
  ["1 findings, not 0", {}, {}],
  ["exited 3", { exitCode: 3 }, { defect }],
  ["status partial", { complaint: "status partial" }, { defect }],
])("takes no figure from a run that strays from the script: %s", (words, fields, outcome) => {
  expect(() => checkOutcome(sound, { defect })).not.toThrow();
  expect(() => checkOutcome({ ...sound, ...fields }, outcome)).toThrow(words);
});
