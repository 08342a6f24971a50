import { renderHitRates, type SimulateOptions, simulateCache } from "@revtrace/eval";
import { toEngineOptions } from "../engine.ts";
import { type HistoryFlags, printAnswer } from "../history/answer.ts";
import type { Cli } from "../io.ts";
import { openLiveArea } from "../stderr.ts";

export async function simulate(cli: Cli, flags: HistoryFlags & SimulateOptions): Promise<void> {
  const liveArea = await openLiveArea(cli);
  const rates = await simulateCache(toEngineOptions(cli, flags), {
    ...flags,
    onCommit: (number, total) => liveArea?.(`Replaying ${number} of ${total}`),
  });
  liveArea?.clear();
  await printAnswer(cli, rates, flags, renderHitRates);
}
