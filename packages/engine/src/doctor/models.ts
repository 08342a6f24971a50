import { connectModel, type ModelChoice } from "@revtrace/models";
import { type Trial, tryModel } from "@revtrace/stages/internal";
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
    ...fallbackModels.map((choice) => ["fallback", choice] as const),
  ];
  const checks = uses.flatMap((use) => {
    const [, choice] = use;
    const same = uses.filter(([, other]) => nameChoice(other) === nameChoice(choice));
    if (same[0] !== use) return [];
    const roles = uses.length > 1 ? `, as ${same.map(([role]) => role).join(" and ")}` : "";
    const subject = nameChoice(choice) + roles;
    return runCheck(setup, "model", () => checkModel(setup, choice, options), subject);
  });
  return Promise.all(checks);
}

async function checkModel(
  setup: Setup,
  choice: ModelChoice,
  { timeout, maxCost, maxTokens, signal }: DoctorOptions,
): Promise<Outcome> {
  const { env, settingNames } = setup;
  const key = describeKey(setup, choice);
  const connection = await connectModel(choice, env);
  if (connection.driver.relayed) return skipped("The calling agent answers, so none is called.");
  if (connection.driver.standIn) return skipped("It is a stand-in, which reads nothing.");

  const startedAt = Date.now();
  const settings = overlaySettings(TRIAL_SETTINGS, { timeout, maxCost, maxTokens });
  const trial = await tryModel({ ...connection, settings, settingNames, signal });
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
