// Reviews a past change as it stood. Each source of hindsight is shut out here.
import { join } from "node:path";
import { Finding, type TeamRules, wordError } from "@revtrace/core";
import { Unanswered } from "@revtrace/core/internal";
import { findAgentName, loadConfig, shellQuote } from "@revtrace/engine/internal";
import type { Repository } from "@revtrace/workspace";
import { writeLoneCommit } from "@revtrace/workspace/internal";
import { z } from "zod";
import { createQuietEngine } from "../past-change.ts";
import type { Configuration } from "../result.ts";
import { totalUsage } from "../scoring/score.ts";
import { toReviewOptions } from "../trial.ts";
import { readHeading } from "./mine/messages.ts";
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
  const { setup, repository, parts, agent, signal } = session;
  const { base, head } = change;
  const { name, model, stageModels, settings } = configuration;
  const { effort, maxRetries, instructions } = settings;
  const words = [change.title, change.description].map((text) => text ?? null);
  const result = await parts.do({
    key: [
      base,
      head,
      words,
      model,
      stageModels,
      configuration.rules,
      effort,
      maxRetries,
      instructions,
    ],
    payer: name,
    schema: z.array(Finding),
    async attempt(limits, artifacts): Promise<Attempt<Finding[]>> {
      let spent = NO_CHARGE;
      try {
        const rules = await readRules(session, configuration, base);
        const then = { ...configuration, rules, settings: { ...settings, ...limits } };
        const reading = findAgentName(configuration) && (await lendCode(session, head));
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

/**
 * Today's config may have learnt from the bug, so the words for the reviewers are the base's,
 * unless a config was named. What either keeps from a model stays kept.
 */
async function readRules(
  { setup, repository }: Session,
  { configFile, rules }: Configuration,
  base: string,
): Promise<TeamRules> {
  if (configFile !== null) return rules;
  const then = await loadConfig(setup, undefined, repository.workspaceAt({ base, head: base }));
  const { instructions, lenses } = then;
  return { ...rules, instructions, lenses, ignore: [...then.ignore, ...rules.ignore] };
}

/**
 * A squash's message was written after the review, so only its title is shown. Any other change has
 * the messages of its own commits, which leave out those of merges.
 */
async function readWords(
  repository: Repository,
  { base, head, title, description }: ChangeToReplay,
): Promise<Pick<ChangeToReplay, "title" | "description">> {
  if (title ?? description) return { title, description };
  const [message = "", another] = await repository.readCommitMessages({ base, head }, 2);
  const heading = readHeading(message);
  return another === undefined && heading.pr !== undefined ? { title: heading.title ?? "" } : {};
}

/** Tells the calling agent of a repository that holds the change's code and nothing later. */
async function lendCode({ repository, folder }: Session, head: string): Promise<string> {
  const path = join(folder, "code", `${head}.git`);
  await writeLoneCommit(repository, head, path);
  const git = `git --git-dir ${shellQuote(path)}`;
  return `This is a blind test on a past change, so it needs a fresh context: give this file to a new helper (a subagent) that has seen no other request, and nothing of the repository. Where the answer hangs on code that isn't shown, read it with \`${git} show HEAD:PATH\`, and search it with \`${git} grep TEXT HEAD\`. Open nothing else: every other folder, repository, request and web page may hold what came later, and so does the folder that you hand your reply in from.`;
}
