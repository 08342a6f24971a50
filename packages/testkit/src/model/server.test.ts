import { expect, test } from "vitest";
import { startModelServer } from "./index.ts";

const messages = [{ role: "user", content: "Hello" }];
const closed = { type: "object", properties: {}, additionalProperties: false };

const post = (server, provider, path, body) =>
  fetch(server.baseUrl(provider) + path, { method: "POST", body: JSON.stringify(body) });
const ask = (server) => post(server, "groq", "/chat/completions", { model: "m", messages });

const chat = (provider, fields) => [
  provider,
  "/chat/completions",
  { model: "gpt-6-luna", messages, ...fields },
];
const strict = (schema) =>
  chat("openai", { response_format: { json_schema: { name: "n", strict: true, schema } } });
const claude = (fields) => [
  "anthropic",
  "/v1/messages",
  { model: "m", max_tokens: 9, messages, ...fields },
];
const gemini = (generationConfig) => [
  "google",
  "/v1beta/models/m:generateContent",
  { contents: [{ role: "user", parts: [{ text: "Hello" }] }], generationConfig },
];

test.each([
  ["additionalProperties", strict({ type: "object" })],
  ["Missing 'a'", strict({ ...closed, properties: { a: { type: "string" } } })],
  ["oneOf", strict({ ...closed, properties: { a: { oneOf: [] } }, required: ["a"] })],
  ["max_tokens", chat("openai", { max_tokens: 9 })],
  ["max_completion_tokens", chat("mistral", { max_completion_tokens: 9 })],
  ["temperature", claude({ temperature: 0 })],
  ["non-empty", claude({ messages: [{ role: "assistant", content: "" }] })],
  ["minimum", claude({ output_config: { format: { schema: { items: { minimum: 1 } } } } })],
  ["responseMimeType", gemini({ responseJsonSchema: closed })],
  ["const", gemini({ responseMimeType: "application/json", responseJsonSchema: { const: 1 } })],
])("objects, naming %s, where the real service would", async (word, request) => {
  await using server = await startModelServer(() => ({ text: "unreached" }));
  const response = await post(server, ...request);
  expect(response.status).toBe(400);
  expect(await response.text()).toContain(word);
});

test("numbers its requests and counts how many overlap", async () => {
  const allArrived = Promise.withResolvers();
  await using server = await startModelServer(async ({ index }) => {
    if (index === 2) allArrived.resolve();
    await allArrived.promise;
    return { text: "Hi" };
  });

  await Promise.all([ask(server), ask(server), ask(server)]);
  await ask(server);

  expect(server.requests.map(({ index }) => index)).toEqual([0, 1, 2, 3]);
  expect(server.peakConcurrency).toBe(3);
});

test("fails the test whose script throws", async () => {
  const server = await startModelServer(() => {
    throw new Error("Unexpected prompt");
  });
  expect((await ask(server)).status).toBe(400);
  await expect(server.close()).rejects.toThrow("Unexpected prompt");
});

test("embeds texts that share words close together", async () => {
  await using server = await startModelServer(() => ({ text: "unreached" }));
  const input = ["bump the version", "bump the lockfile version", "escape SQL"];
  const response = await post(server, "openai", "/embeddings", { model: "m", input });

  const [first, ...others] = (await response.json()).data.map(({ embedding }) => embedding);
  const [near, far] = others.map((other) => other.reduce((sum, x, i) => sum + x * first[i], 0));

  expect(near).toBeGreaterThan(0.8);
  expect(far).toBeLessThan(0.2);
});

test.each([
  [false, 400],
  [true, 200],
])("with lenient %s, a broken tool call that is sent back gets a %i", async (lenient, status) => {
  await using server = await startModelServer(() => ({ text: "Hi" }), { lenient });
  const tool_calls = [{ id: "1", function: { name: "read", arguments: '{"path":' } }];
  const echo = [
    { role: "assistant", tool_calls },
    { role: "tool", tool_call_id: "1" },
  ];
  const response = await post(server, ...chat("openai", { messages: [...messages, ...echo] }));
  expect(response.status).toBe(status);
});
