import { isDeepStrictEqual } from "node:util";
import { Finding, type TeamRules, wordError } from "@revtrace/core";
import { Unanswered } from "@revtrace/core/internal";
import { findAgentName, loadConfig } from "@revtrace/engine/internal";
import { z } from "zod";
import { createQuietEngine, lendCode, readWords, toReviewOptions } from "../past-change.ts";
import type { Configuration } from "../result.ts";
import { totalUsage } from "../scoring/score.ts";
import { type Attempt, NO_CHARGE, toUnreadable } from "./parts.ts";
import type { Replay } from "./result.ts";
import type { ChangeToReplay } from "./round.ts";
import { findGravestBlocking } from "./score.ts";
import type { Session } from "./session.ts";

export async function replayChange(
  session: Session,
  configuration: Configuration,
  change: ChangeToReplay,
): Promise<Replay> {
  const { setup, repository, folder, parts, agent, signal } = session;
  const { base, head } = change;
  const { name, model, settings } = configuration;
  const words = [change.title, change.description].map((text) => text ?? null);
  const result = await parts.do({
    key: [nameDraw(session, configuration), [base, head, words, ...listInputs(configuration)]],
    payer: name,
    schema: z.array(Finding),
    async attempt(limits, artifacts): Promise<Attempt<Finding[]>> {
      let spent = NO_CHARGE;
      try {
        const rules = await readRules(session, configuration, base);
        const then = { ...configuration, rules, settings: { ...settings, ...limits } };
        const reading = findAgentName(configuration) && (await lendCode(repository, head, folder));
        const { report } = await createQuietEngine(setup, repository).review(
          { kind: "repository", base, head },
          {
            ...toReviewOptions(then, await readWords(repository, change)),
            relay: agent.relayTo(model, reading),
            signal,
            artifacts,
            onSpent(charged) {
              spent = charged;
            },
          },
        );
        const { status, findings, reasons } = report;
        if (status === "success") return { value: findings, usage: report.usage, spent };
        // Calls that got no reply would make the whole backtest's cost unknown.
        const usage =
          spent.tokens > 0 ? report.usage : { ...totalUsage([]), calls: report.usage.calls };
        return { reasons, blames: status.endsWith("_failed") ? "model" : "input", usage, spent };
      } catch (error) {
        if (error instanceof Unanswered || signal.aborted) throw error;
        return { ...toUnreadable(wordError(error, setup.settingNames)), spent };
      }
    },
  });
  if (result.status !== "done") return { ...result, findings: [], blockedAt: null };
  const { value: findings, usage } = result;
  return {
    status: "reviewed",
    reasons: [],
    findings,
    blockedAt: findGravestBlocking(findings),
    usage,
  };
}

function listInputs({ model, stageModels, rules, settings }: Configuration): unknown[] {
  return [model, stageModels, rules, settings.effort, settings.maxRetries, settings.instructions];
}

/** What was paid for on one side of `vs` serves the other. Only a twin gets answers of its own. */
function nameDraw({ configurations: [first] }: Session, configuration: Configuration): string {
  const isTwin = !first || isDeepStrictEqual(listInputs(first), listInputs(configuration));
  return isTwin ? configuration.name : first.name;
}

/**
 * Today's config may have learnt from the bug, so the words for the reviewers are the base's,
 * unless a config was named. What either keeps from a model stays kept.
 */
export async function readRules(
  { setup, repository }: Pick<Session, "setup" | "repository">,
  { configFile, rules }: Configuration,
  base: string,
): Promise<TeamRules> {
  if (configFile !== null) return rules;
  const then = await loadConfig(setup, undefined, repository.workspaceAt({ base, head: base }));
  const { instructions, lenses } = then;
  return { ...rules, instructions, lenses, ignore: [...then.ignore, ...rules.ignore] };
}
