import { inspect } from "node:util";
import { ModelError } from "@revtrace/core";
import { startModelServer } from "@revtrace/testkit";
import { describe, test, vi } from "vitest";
import { connectTo, KEY, TARGETS } from "../../connection.fixture.ts";
import { chooseModel, connectModel } from "../../index.ts";
import { ConnectionError } from "./post-json.ts";

// The waits are real, so the tests share them.
vi.setConfig({ maxConcurrency: 100 });

const compatible = { provider: "openai-compatible" };

async function failure(target, reply, options) {
  await using server = await startModelServer(() => reply);
  const { ask, waits } = await connectTo(server, target);
  const error = await ask(undefined, options).then(
    () => Promise.reject(new Error("The request succeeded")),
    (reason) => (reason instanceof ModelError ? reason : Promise.reject(reason)),
  );
  return {
    error,
    message: error.message,
    fatal: error.fatal,
    calls: server.requests.length,
    waits,
  };
}

describe.concurrent.each(TARGETS)("$provider over $protocol", (target) => {
  test("gives up at once on a bad key, and never repeats it", async ({ expect }) => {
    const result = await failure(target, { status: 401, message: `Incorrect key: ${KEY}` });
    expect(result).toMatchObject({ fatal: true, calls: 1 });
    expect(result.message).toMatch(/HTTP 401.*(_API_KEY|_TOKEN|`baseUrl`)/);
    // Ollama is sent no key, so has none to repeat.
    expect(inspect(result.error).includes(KEY)).toBe(target.provider === "ollama");
  });

  test("gives up at once on an unknown model", async ({ expect }) => {
    const result = await failure(target, { status: 404 });
    expect(result).toMatchObject({ fatal: true, calls: 1 });
    expect(result.message).toContain("`model`");
  });

  test("gives up on a lasting server error when its patience ends", async ({ expect }) => {
    const result = await failure(
      target,
      { status: 500, message: "Out of order" },
      { patienceMs: 0 },
    );
    expect(result).toMatchObject({ fatal: false, calls: 4 });
    expect(result.message).toContain("(HTTP 500: Out of order). Gave up after 4 attempts.");
    expect(result.waits.reduce((total, { ms }) => total + ms, 0)).toBeLessThanOrEqual(3500);
  });

  test("waits as long as a rate limit asks", async ({ expect }) => {
    const arrivals = [];
    await using server = await startModelServer(({ index }) => {
      arrivals.push(performance.now());
      return index === 0 ? { status: 429, headers: { "retry-after": "1" } } : { text: "ok" };
    });
    const { ask, waits } = await connectTo(server, target);

    expect((await ask()).text).toBe("ok");
    expect(waits).toMatchObject([{ reason: expect.stringContaining("rate limit") }]);
    expect(arrivals[1] - arrivals[0]).toBeGreaterThan(990);
  });

  test("retries a dropped connection", async ({ expect }) => {
    await using server = await startModelServer(({ index }) =>
      index === 0 ? { drop: true } : { text: "ok" },
    );
    expect((await (await connectTo(server, target)).ask()).text).toBe("ok");
  });

  test("does not retry a timeout", async ({ expect }) => {
    const result = await failure(target, { hang: true }, { timeoutMs: 200.5 });
    expect(result).toMatchObject({ fatal: false, waits: [] });
    expect(result.message).toContain("`timeoutMs`");
  });

  test("closes the connection when aborted", async ({ expect }) => {
    const controller = new AbortController();
    const reason = new Error("Stopped by the user");
    await using server = await startModelServer(() => {
      controller.abort(reason);
      return { hang: true };
    });
    const { ask } = await connectTo(server, target);

    await expect(ask(undefined, { signal: controller.signal })).rejects.toBe(reason);
    await expect.poll(() => server.concurrency, { timeout: 20_000 }).toBe(0);
  });

  test.for(["<html>Sign in</html>", "{}", ""])("takes %j for no reply", async (raw, { expect }) => {
    const result = await failure(target, { raw });
    expect(result.message).toMatch(/something other than a model's reply.*`baseUrl`/);
    expect(result.calls).toBe(1);
  });
});

describe.concurrent("the retry policy", () => {
  const perDay = { violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] };
  const dailyQuota = JSON.stringify({ error: { details: [perDay, { retryDelay: "9s" }] } });
  const details = { error_code: "enforced_spend_limit_reached" };
  const spendLimit = JSON.stringify({
    error: { type: "rate_limit_error", message: "No", details },
  });

  test.for([
    ["openai", { status: 429, code: "insufficient_quota" }, "quota is used up"],
    ["anthropic", { status: 400, message: "Your credit balance is too low" }, "quota is used up"],
    ["google", { status: 429, raw: dailyQuota }, "quota is used up"],
    ["anthropic", { status: 429, raw: spendLimit }, "Raise the limit in the provider's console"],
    ["anthropic", { status: 403, message: "Your API key lacks permission" }, "rejected the key"],
    ["openai", { status: 429, message: "No deployments available - crossed budget" }, "used up"],
    ["openai", { status: 400, message: "Budget has been exceeded! Current cost: 2" }, "used up"],
    ["openai", { status: 400, raw: '{"error":{"type":"no_db_connection"}}' }, "rejected the key"],
    ["openai-compatible", { status: 402 }, "quota is used up"],
    ["google", { status: 400, code: "API_KEY_INVALID" }, "Check GOOGLE_API_KEY"],
    ["mistral", { status: 400, message: "Invalid model: nope" }, "`model`"],
    ["groq", { status: 400, code: "model_decommissioned" }, "`model`"],
    ["ollama", { status: 404 }, "ollama pull qwen2.5-coder:7b"],
    ["openai-compatible", { raw: '{"error":{"code":401,"message":"No"}}' }, "rejected the key"],
    ["anthropic", { status: 307, headers: { location: "/anthropic/v1/messages" } }, "redirect"],
    ["openai", { status: 429, headers: { "retry-after": "3600" } }, "3600 s, over the limit of 60"],
  ])("stops the run when %s answers %j", async ([provider, reply, text], { expect }) => {
    const result = await failure({ provider }, reply);
    expect(result).toMatchObject({ fatal: true, calls: 1, message: expect.stringContaining(text) });
  });

  test.for([
    ["openai", { status: 400, code: "context_length_exceeded" }],
    ["anthropic", { status: 400, message: "prompt is too long: 210000 tokens > 200000 maximum" }],
    ["google", { status: 400, message: "The input token count (9) exceeds the maximum" }],
    ["groq", { status: 413, code: "rate_limit_exceeded" }],
    ["ollama", { status: 500, message: "the input length exceeds the context length" }],
    ["openai-compatible", { status: 400, code: "exceed_context_size_error" }],
  ])("does not retry an overflow on %s", async ([provider, reply], { expect }) => {
    const result = await failure({ provider }, reply);
    expect(result).toMatchObject({ fatal: false, calls: 1 });
    expect(result.message).toContain("`contextWindow`");
    expect(result.error.blames).toBe("size");
  });

  test.for([
    [{ status: 400, message: "The prompt was filtered" }, "content"],
    [{ status: 403, raw: "<html>Access denied</html>" }, "blocked"],
    [{ status: 403, message: "Blocked: the request holds a key" }, "blocked"],
  ])("blames the one request for %j", async ([reply, blames], { expect }) => {
    const result = await failure(compatible, reply);
    expect(result).toMatchObject({ fatal: false, calls: 1, error: { blames } });
  });

  test("does not blame a key that has worked for a 403", async ({ expect }) => {
    await using server = await startModelServer(({ index }) =>
      index === 0 ? { text: "ok" } : { status: 403, message: "Permission denied" },
    );
    const { ask } = await connectTo(server, compatible);
    await ask();
    await expect(ask()).rejects.toMatchObject({ fatal: false, blames: "blocked" });
  });

  test("retries Gemini's limit per minute, which is worded like a spent quota", async ({
    expect,
  }) => {
    const message = "You exceeded your current quota, please check your plan and billing details.";
    const reply = { status: 429, message, headers: { "retry-after": "0" } };
    expect(await failure({ provider: "google" }, reply)).toMatchObject({ fatal: false, calls: 4 });
  });

  test.for([
    ["milliseconds", 429, () => ({ "retry-after-ms": "45000", "retry-after": "1" }), 40e3, 45e3],
    [
      "a date",
      503,
      () => ({ "retry-after": new Date(Date.now() + 59e3).toUTCString() }),
      20e3,
      59e3,
    ],
    ["a past date", 503, () => ({ "retry-after": new Date(0).toUTCString() }), 1, 250],
    ["nonsense", 408, () => ({ "retry-after": "soon" }), 1, 250],
    ["nothing", 429, () => ({}), 251, 1000],
  ])("reads a wait given as %s, and can be aborted in it", async (row, { expect }) => {
    const [, status, headers, least, most] = row;
    await using server = await startModelServer(() => ({ status, headers: headers() }));
    const controller = new AbortController();
    const onWait = (wait) => setImmediate(() => controller.abort(wait));
    const { ask } = await connectTo(server, compatible);

    const wait = await ask(undefined, { signal: controller.signal, onWait }).catch((why) => why);

    expect(wait.ms).toBeGreaterThanOrEqual(least);
    expect(wait.ms).toBeLessThanOrEqual(most);
  });

  test("quotes a server in one short, plain line", async ({ expect }) => {
    const raw = `\u001b[2J\nBad\u202e ${"x".repeat(225)}${KEY}${"y".repeat(1e6)}`;
    const { message } = await failure(compatible, { status: 400, raw });
    expect(message.length).toBeLessThan(400);
    expect(message).not.toMatch(/[\p{Cc}\p{Cf}]|test-/u);
  });

  test("makes no request without a required key", async ({ expect }) => {
    const result = await failure({ provider: "groq", env: {} }, { text: "ok" });
    expect(result).toMatchObject({ fatal: true, calls: 0 });
    expect(result.message).toContain("Set GROQ_API_KEY");
  });

  test.for([
    ["ECONNREFUSED", 4, "Start the server"],
    ["DEPTH_ZERO_SELF_SIGNED_CERT", 1, "NODE_EXTRA_CA_CERTS"],
  ])("stops the run on %s, also inside another error", async ([code, calls, cure], { expect }) => {
    const { driver } = await connectModel(chooseModel({ provider: "ollama" }, {}), {});
    const cause = new ConnectionError(Object.assign(new Error("connect"), { code }));
    let attempts = 0;
    const attempt = () => Promise.reject(new Error(`Attempt ${++attempts}`, { cause }));

    const sent = driver.send(attempt, { signal: undefined, timeoutMs: 30_000, onWait() {} });

    await expect(sent).rejects.toMatchObject({
      fatal: true,
      message: expect.stringContaining(cure),
    });
    expect(attempts).toBe(calls);
  });
});
