import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ConnectionError, HttpError } from "./post-json.ts";
import { send } from "./send.ts";

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  // Vitest's clock leaves the promise form of the timers real.
  vi.spyOn(timers, "setTimeout").mockImplementation(
    (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  );
  syncBuiltinESMExports();
});
afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
  vi.useRealTimers();
});

const service = { name: "scripted", hosted: false, keyVariables: [] };
const newTarget = () => ({
  service,
  id: "model",
  baseUrl: "http://127.0.0.1/v1",
  secrets: new Set(),
});
const refusal = (status, headers = {}) => new HttpError(status, headers, "");
const OPTIONS = { signal: undefined, timeoutMs: 300_000, onWait() {} };

/** `serve` gives an error to fail with, or nothing to answer. */
function call(serve, target = newTarget()) {
  const attempt = async () => {
    const error = serve();
    if (error) throw error;
  };
  return send(attempt, OPTIONS, target).then(
    () => ({ at: Date.now() }),
    (error) => ({ at: Date.now(), error }),
  );
}

async function finish(...calls) {
  const all = Promise.all(calls);
  await vi.runAllTimersAsync();
  return all;
}

test("outlasts an outage of 50 s", async () => {
  const [{ error }] = await finish(call(() => Date.now() < 50_000 && refusal(503)));
  expect(error).toBeUndefined();
});

test.each([429, 503])("gives up on a lasting %i after about a minute", async (status) => {
  const results = await finish(...Array.from({ length: 8 }, () => call(() => refusal(status))));
  for (const { at, error } of results) {
    expect(error.message).toContain(`HTTP ${status}`);
    expect(at).toBeGreaterThanOrEqual(60_000);
    expect(at).toBeLessThan(100_000);
  }
});

test.each([1000, 5000])("gets every call through a limit of one in %i ms", async (period) => {
  let [freeAt, refused] = [0, 0];
  const serve = () => {
    if (Date.now() < freeAt) return ++refused && refusal(429);
    freeAt = Date.now() + period;
  };
  const worker = async () => {
    const results = [];
    while (results.length < 15) results.push(await call(serve));
    return results;
  };
  const results = (await finish(...Array.from({ length: 8 }, worker))).flat();
  expect(results.filter(({ error }) => error)).toEqual([]);
  expect(Math.max(...results.map(({ at }) => at))).toBeLessThan(120 * period * 2);
  expect(refused).toBeLessThan((120 * period) / 1000);
});

test("holds a call to another model of the server for the pause that one was asked for", async () => {
  const first = call(() => Date.now() < 20_000 && refusal(429, { "retry-after": "20" }));
  await vi.advanceTimersByTimeAsync(1000);
  const [, second] = await finish(
    first,
    call(() => undefined),
  );
  expect(second.at).toBeGreaterThanOrEqual(20_000);
});

test("waits for a server that restarts, and not for one that was never there", async () => {
  const down = new ConnectionError(Object.assign(new Error("connect"), { code: "ECONNREFUSED" }));
  const serve = () => Date.now() < 30_000 && down;
  const proven = newTarget();
  await finish(call(() => undefined, proven));

  const [absent] = await finish(call(serve));
  expect(absent.error.fatal).toBe(true);
  expect(absent.at).toBeLessThan(3000);
  expect((await finish(call(serve, proven)))[0].error).toBeUndefined();
});
