import { diffOf, lensReply, reviewScript, startModelServer } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { largeFiles, modelAt, reviewWith } from "../../testing/harness.ts";
import { storedInMemory } from "../../testing/stored-in-memory.ts";
import { defaultDriver } from "./default-driver.ts";

test("a fallback's stored reply is played back before the main model is tried again", async () => {
  await using server = await startModelServer(reviewScript({}));
  const model = modelAt(server);
  const fallbackModels = [{ model, driver: { ...defaultDriver(model), id: "spare" } }];
  const options = { fallbackModels, artifacts: storedInMemory() };
  await reviewWith({ logic: () => ({ status: 503 }) }, options);

  const { report, roles } = await reviewWith({}, options);
  expect([roles, server.requests.length]).toEqual([[], 1]);
  expect(report).toMatchObject({ status: "success", readers: [{ id: "spare" }] });
});

test("a reply that was lost before the interruption still counts", async () => {
  const artifacts = storedInMemory();
  const first = await reviewWith({ logic: () => ({ hang: true }) }, { artifacts, timeoutMs: 300 });
  expect(first.report.usage.outputTokens).toBe(4096);

  const logic = () => ({ ...lensReply(), usage: { outputTokens: 10 } });
  const { report } = await reviewWith({ logic }, { artifacts });
  expect(report).toMatchObject({ status: "success", usage: { outputTokens: 4106 } });
  expect(report.warnings.join()).toContain("1 attempt that timed out or broke off");
});

test("an early unit can't spend what a later one has already spent", async () => {
  const diff = diffOf({}, largeFiles("a.py", "b.py", "c.py"));
  const options = { diff, artifacts: storedInMemory(), maxTokens: 40_000, concurrency: 1 };
  const logic = ({ text }) => (text.includes('"a.py", 0,') ? { status: 503 } : undefined);
  await reviewWith({ logic }, options);

  const { report } = await reviewWith({}, options);
  expect(report.status).toBe("partial");
  expect(report.usage.inputTokens + report.usage.outputTokens).toBeLessThanOrEqual(40_000);
});
