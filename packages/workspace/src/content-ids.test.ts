import { createTempRepository } from "@revtrace/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { findRepository } from "./index.ts";

it("gives a file another id when it changes, and none while its times may not show that", async () => {
  using repository = createTempRepository({ a: "one", b: "one" });
  const base = repository.git("rev-parse", "HEAD").trim();
  const idsAt = async (head) => {
    const workspace = (await findRepository(repository.path)).workspaceAt({ base, head });
    return Object.fromEntries(await workspace.identifySearchable(["a", "b", "../absent"]));
  };
  const blob = repository.git("rev-parse", "HEAD:a").trim();
  expect(await idsAt(base)).toEqual({ a: blob, b: blob });

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 60_000 });
  onTestFinished(() => vi.useRealTimers());
  expect(await idsAt("working-tree")).toEqual({ a: null, b: null });
  vi.setSystemTime(Date.now() + 600_000);
  const before = await idsAt("working-tree");
  repository.write({ a: "two" });
  const after = await idsAt("working-tree");
  expect(after).toEqual({ a: expect.any(String), b: before.b });
  expect(after.a).not.toBe(before.a);
});
