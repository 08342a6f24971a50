import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Ledger } from "./ledger.ts";

test("parts that each spend all they may stay within the budget, and only the last get less", async () => {
  const ledger = new Ledger({ costUsd: 5, tokens: Infinity }, { costUsd: 2, tokens: Infinity });
  let running = 0;
  const spendAll = async ({ costUsd, isReduced }) => {
    const beside = running++;
    await setImmediate();
    running--;
    return { seen: [costUsd, isReduced, beside], spent: { costUsd, tokens: 1, ranShort: false } };
  };

  const parts = await Promise.all([1, 2, 3, 4].map(() => ledger.spend(spendAll)));

  expect(parts.map(({ seen }) => seen)).toEqual([
    [2, false, 0],
    [2, false, 1],
    [0.75, true, 0],
    [0.1875, true, 0],
  ]);
  expect(ledger.spent.costUsd).toBe(4.9375);
});

test("a last part that runs over its allowance leaves the total within the budget", async () => {
  const ledger = new Ledger({ costUsd: 0.5, tokens: Infinity }, { costUsd: 2, tokens: Infinity });
  await ledger.spend(async ({ costUsd }) => ({
    spent: { costUsd: 1.2 * costUsd, tokens: 1, ranShort: true },
  }));
  expect(ledger.spent.costUsd).toBeLessThanOrEqual(0.5);
});
