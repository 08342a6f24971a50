import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, BudgetError } from "./budget.ts";

const spending = (tokens) => ({ tokens, costUsd: null });
const demand = (input, mostOutput = 5000) => ({
  ...{ least: spending(input + 300), leastOutput: 300, mostOutput },
  atMost: (output) => spending(input + output),
});

test("a call waits for those in flight, and only one that is alone gets a lower limit", async () => {
  const budget = new Budget({ maxTokens: 8000 }, []);
  const first = await budget.reserve(demand(1000));
  const second = budget.reserve(demand(1000));
  expect(budget.shortfall(spending(6000))).toBeUndefined();
  budget.spend(spending(1200));
  first.release();
  expect(await second).toMatchObject({ outputTokens: 5000, waited: true });

  const third = budget.reserve(demand(100));
  budget.forfeit(spending(6000));
  (await second).release();
  expect(await third).toMatchObject({ outputTokens: 700 });
  budget.forfeit(spending(800));
  (await third).release();
  await expect(budget.reserve(demand(1))).rejects.toThrow(/ran out, counting in full/);
});

test("parallel calls never overspend, and none is refused that could be paid for", async () => {
  const call = fc.record({ input: fc.nat(3000), output: fc.nat(6000), isLost: fc.boolean() });
  const run = async (scheduler, calls, maxTokens) => {
    const budget = new Budget({ maxTokens }, []);
    let spent = 0;
    const all = calls.map(async ({ input, output, isLost }) => {
      const hold = await budget.reserve(demand(input)).catch((error) => error);
      if (hold instanceof BudgetError)
        return expect(spent + input + 300).toBeGreaterThan(maxTokens);
      await scheduler.schedule(Promise.resolve());
      const tokens = input + (isLost ? hold.outputTokens : Math.min(output, hold.outputTokens));
      spent += tokens;
      budget.spend(spending(tokens));
      hold.release();
    });
    await scheduler.waitFor(Promise.all(all));
    expect(spent).toBeLessThanOrEqual(maxTokens);
  };
  const caps = fc.integer({ min: 1, max: 40_000 });
  await fc.assert(fc.asyncProperty(fc.scheduler(), fc.array(call), caps, run), { seed: 16 });
});
