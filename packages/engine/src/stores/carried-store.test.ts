import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { openCarriedStore } from "./carried-store.ts";
import { MAX_STATE_BYTES } from "./signed-state.ts";

test("a full store still saves, without its oldest entries", async () => {
  using folder = createTempFolder();
  const told = [];
  const place = { folder: folder.path, secret: "s".repeat(32), repository: "host/acme/shop" };
  const open = () => openCarriedStore(place, (_, text) => told.push(text));
  const keys = Array.from({ length: 20 }, (_, at) => String(at));
  const value = "x".repeat(MAX_STATE_BYTES / 16);

  const first = await open();
  await first.store.putResults(keys.map((key) => ({ key, repository: "", paths: [], value })));
  expect(await first.save()).toBe(true);
  const kept = await (await open()).store.getResults("", keys);
  expect([kept.has("0"), kept.has("19"), told]).toEqual([false, true, []]);
});
