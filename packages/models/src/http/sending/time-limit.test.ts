import { afterEach, expect, test, vi } from "vitest";
import { attemptInTime, noteSignOfLife } from "./time-limit.ts";

afterEach(() => vi.useRealTimers());

test("a server that talks for ever is given ten timeouts", async () => {
  vi.useFakeTimers();
  const endless = async (signal) => {
    while (!signal.aborted) {
      noteSignOfLife();
      await vi.advanceTimersByTimeAsync(500);
    }
    signal.throwIfAborted();
  };
  const attempt = attemptInTime(endless, { timeoutMs: 1000 }, { service: { name: "openai" } });

  await expect(attempt).rejects.toThrow("the reply had not ended after 10 s");
});
