import { connectModel, type ModelChoice } from "@revtrace/models";
import { checkFallback, type Trial, tryModel } from "@revtrace/stages/internal";
import type { Config } from "../config/schema.ts";
import { MISSING_MODEL_ADVICE } from "../review/reviewer.ts";
import { applyFallback, type ChosenModels, chooseModels } from "../settings/choose-models.ts";
import { describeKey, nameChoice } from "../settings/describe.ts";
import { overlaySettings } from "../settings/settings.ts";
import type { Setup } from "../setup.ts";
import {
  type DoctorOptions,
  failed,
  type Outcome,
  passed,
  runCheck,
  type SetupCheck,
  skipped,
} from "./diagnosis.ts";

const TRIAL_SETTINGS = { effort: "low", timeout: 15, maxTokens: 8000 } as const;
const FALLBACK = "fallback";

interface ModelUse {
  choice: ModelChoice;
  isOnlyFallback: boolean;
  /** How many models are tried. */
  sharedBy: number;
}

/** A line for each model, however many stages use it. */
export async function checkModels(
  setup: Setup,
  config: Config,
  options: DoctorOptions,
): Promise<SetupCheck[]> {
  const only = async (outcome: () => Promise<Outcome>) => [await runCheck(setup, "model", outcome)];
  let chosen: ChosenModels;
  try {
    const provider = applyFallback(options, config, setup.env);
    chosen = chooseModels({ ...options, provider }, config, setup.env);
  } catch (error) {
    return only(() => Promise.reject(error));
  }
  const { model, stageModels, fallbackModels = [] } = chosen;
  if (model === "none") return only(async () => skipped("None is wanted; only the analyzers run."));
  if (model === "missing")
    return only(async () => failed(["No key is set. ", MISSING_MODEL_ADVICE]));

  const uses: (readonly [role: string, choice: ModelChoice])[] = [
    ["main", model],
    ...Object.entries(stageModels),
    ...fallbackModels.map((choice) => [FALLBACK, choice] as const),
  ];
  const byModel = Map.groupBy(uses, ([, choice]) => nameChoice(choice));
  const checks = [...byModel].map(([name, same]) => {
    const roles = same.map(([role]) => role);
    const use = {
      choice: same[0]?.[1] ?? model,
      isOnlyFallback: roles[0] === FALLBACK,
      sharedBy: byModel.size,
    };
    const subject = uses.length > 1 ? `${name}, as ${roles.join(" and ")}` : name;
    return runCheck(setup, "model", () => checkModel(setup, use, options), subject);
  });
  return Promise.all(checks);
}

async function checkModel(
  setup: Setup,
  { choice, isOnlyFallback, sharedBy }: ModelUse,
  { timeout, maxCost, maxTokens, signal }: DoctorOptions,
): Promise<Outcome> {
  const { env, settingNames } = setup;
  const key = describeKey(setup, choice);
  const connection = await connectModel(choice, env);
  if (isOnlyFallback) checkFallback(connection.driver);
  if (connection.driver.relayed) return skipped("The calling agent answers, so none is called.");
  if (connection.driver.standIn) return skipped("It is a stand-in, which reads nothing.");

  const startedAt = Date.now();
  const settings = overlaySettings(TRIAL_SETTINGS, { timeout, maxCost, maxTokens });
  const trial = await tryModel({ ...connection, settings, sharedBy, settingNames, signal });
  const seconds = ((Date.now() - startedAt) / 1000).toFixed(1);
  const cost = trial.costUsd === null ? "at an unknown price" : `for $${trial.costUsd.toFixed(4)}`;
  return passed(`Reviewed a sample in ${seconds} s ${cost}, with ${key}. ${describeTools(trial)}`);
}

/** A review works without tools, so their lack fails nothing. */
function describeTools({ toolCalls }: Trial): string {
  if (toolCalls === undefined) return "Its window is too small for tools, so reviews go without.";
  return toolCalls > 0
    ? "It called a tool."
    : "It called no tool, though asked to, so its reviews may look nothing up.";
}
