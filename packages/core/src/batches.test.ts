import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { readInBatches } from "./batches.ts";

const items = Array.from({ length: 70 }, (_, at) => at);

test("keeps the order, whichever read ends first", async () => {
  const read = await Array.fromAsync(readInBatches(items, (item) => sleep(item % 3, -item)));
  expect(read).toEqual(items.map((item) => [item, -item]));
});

test("reads one batch ahead, and no further once its caller stops", async () => {
  const asked = [];
  for await (const _ of readInBatches(items, async (item) => asked.push(item))) break;
  expect(asked).toEqual(items.slice(0, 32));
});
