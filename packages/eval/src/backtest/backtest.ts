import { formatCount } from "@revtrace/core/internal";
import type { EngineOptions } from "@revtrace/engine";
import {
  createSetup,
  describeModel,
  describeSettings,
  findAgentName,
} from "@revtrace/engine/internal";
import { withAgent } from "../agent.ts";
import type { BacktestOptions } from "./options.ts";
import { describeAmount, Parts } from "./parts.ts";
import { Plan, planRounds } from "./plan.ts";
import type { Backtest } from "./result.ts";
import { runRounds } from "./run-rounds.ts";
import { type Prepared, prepare } from "./session.ts";
import { summarize } from "./summarize.ts";

const UNMEASURED = "The calling agent's tokens and cost are unknown, and no budget limits them.";

/**
 * Finds the bugs that a repository shipped, and reviews the changes that made them as they stood.
 * Every model call is kept, so calling it again goes on where it stopped and pays for none twice.
 */
export async function backtest(engine: EngineOptions, options: BacktestOptions): Promise<Backtest> {
  const setup = createSetup(engine);
  const prepared = await prepare(setup, options);
  const models = [...prepared.configurations.map(({ model }) => model), prepared.judge.choice];
  if (models.some((model) => findAgentName({ model }))) prepared.warnings.push(UNMEASURED);

  return withAgent(setup, { task: options.task, models }, async (agent) => {
    const plan = await agent.once("plan", Plan, async () => {
      setup.say("Mining the history.");
      const made = await planRounds(prepared, options);
      announce(prepared, made);
      return made;
    });
    const session = { ...prepared, agent, parts: new Parts({ ...prepared, agent }) };
    const played = await runRounds(session, plan.rounds, options.onProgress);
    return summarize(session, plan, played, options);
  });
}

function announce({ setup, configurations, judge, ledger, warnings }: Prepared, plan: Plan): void {
  for (const warning of [...warnings, ...plan.warnings]) setup.warn(warning);
  if (plan.rounds.length === 0) return;
  const budget = describeAmount(ledger.limit);
  const changes = formatCount(plan.rounds.length, "suspected change");
  setup.say(`Backtesting ${changes}${budget && `, on a budget of ${budget} in all`}.`);
  for (const each of configurations) {
    for (const line of describeSettings(setup, { ...each, checks: null }))
      setup.say(`[${each.name}] ${line}`);
  }
  setup.say(`[judge] ${describeModel(setup, judge.choice)}`);
}
