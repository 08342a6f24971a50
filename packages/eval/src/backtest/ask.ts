import { ModelError, type RunArtifacts, wordError } from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import { askAlone, type LoneQuestion } from "@revtrace/stages/internal";
import type { z } from "zod";
import type { Attempt, Limits } from "./parts.ts";
import type { Session } from "./session.ts";

/** Puts one question to the model that labels and judges. */
export async function askJudgeModel<T extends z.ZodObject>(
  { judge, agent, signal }: Session,
  question: LoneQuestion<T>,
  limits: Limits,
  artifacts: RunArtifacts,
): Promise<Attempt<z.infer<T>>> {
  const answer = await askAlone(question, {
    ...judge,
    settings: { ...judge.settings, ...limits },
    relay: agent.relayTo(judge.choice),
    signal,
    artifacts,
  });
  if ("value" in answer) return answer;
  const { error, usage, spent } = answer;
  const { fatal, blames } =
    error instanceof ModelError ? error : { fatal: false, blames: undefined };
  const reasons = [maskSecrets(wordError(error, judge.settingNames))];
  return { reasons, blames: fatal ? "setup" : blames ? "input" : "model", usage, spent };
}
