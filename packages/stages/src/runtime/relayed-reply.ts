import { AIMessage } from "@langchain/core/messages";
import type { Relay, RelayedQuestion } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { type AgentMiddleware, createMiddleware } from "langchain";
import type { z } from "zod";
import type { RunMasker } from "../change/mask-run.ts";
import { toWireSchema } from "../findings/replies.ts";
import { hashJson } from "../shared/digest.ts";
import type { ReplyRules } from "./checked-reply.ts";
import type { StageLog } from "./logs/stage-log.ts";
import { readReply } from "./reading/read-reply.ts";

/** These are matched against the masked code, so they may hide only what it hides. */
const KEYS_OF_CODE = new Set(["path", "evidence", "suggestion", "old", "new"]);

export interface Relaying {
  stage: string;
  relay: Relay | undefined;
  masker: RunMasker;
}

/** The innermost middleware when the calling agent is the model. It takes no slot and no budget. */
export function relayedReply<T extends z.ZodObject>(
  rules: ReplyRules<T>,
  log: StageLog,
  { stage, relay, masker }: Relaying,
): AgentMiddleware {
  return createMiddleware({
    name: "RelayedReply",
    async wrapModelCall({ systemMessage, messages }) {
      if (!relay) throw new Error("The calling agent can answer only a run that is stored.");
      const texts = [systemMessage, ...messages].map(({ text }) => text);
      const requestDigest = hashJson(texts);
      const played = log.replayCalls(requestDigest).at(-1)?.reply;
      if (played) return new AIMessage(played.text);

      const message = texts.slice(1).join("\n\n");
      const text = await relay.ask({
        stage,
        instructions: systemMessage.text,
        message,
        needsFreshContext: ["verifier", "confirmer", "judge"].includes(rules.name),
        ...describeReply(rules, message, masker),
      });
      const unmeasured = { latencyMs: 0, waitMs: 0, usage: null, costUsd: null };
      const reply = { text, ending: "whole" } as const;
      const startedAt = Date.now();
      await log.recordCall({ requestDigest, startedAt, reply, error: null, ...unmeasured });
      return new AIMessage(text);
    },
  });
}

/** The agent reads the repository unmasked, so its reply is masked before it is stored. */
function describeReply<T extends z.ZodObject>(
  rules: Omit<ReplyRules<T>, "name">,
  shown: string,
  masker: RunMasker,
): Pick<RelayedQuestion, "schema" | "check"> {
  return {
    schema: toWireSchema(rules.reply),
    async check(text) {
      const reading = readReply({ text, ending: "whole" }, rules.reply, shown);
      if ("problem" in reading) return reading;
      const value = await masker.maskDeep(reading.value);
      const problem = rules.findGap?.(value);
      return problem === undefined ? { json: JSON.stringify(value, maskProse) } : { problem };
    },
  };
}

function maskProse(key: string, value: unknown): unknown {
  return typeof value === "string" && !KEYS_OF_CODE.has(key) ? maskSecrets(value) : value;
}
