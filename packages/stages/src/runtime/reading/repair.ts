import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { cutAfter } from "@revtrace/core/internal";
import type { z } from "zod";
import { repairMessage } from "../../lenses/messages.ts";
import { namesAFinding, type Reply, readReply } from "./read-reply.ts";
import { listFindings, type Reading } from "./validate-reply.ts";

export interface ReadingRules<T extends z.ZodObject> {
  reply: T;
  /**
   * Names what a valid reply lacks. The model is asked once more, and the first reply is kept if
   * that fails.
   */
  findGap?(value: z.infer<T>): string | undefined;
}

/** Of a bad reply, this much goes back to the model so that it can mend it. */
const LONGEST_ECHO = 4000;

/** Reads a reply, and asks once more if it is unusable. `shown` is the text that the model was given. */
export async function readOrRepair<T extends z.ZodObject>(
  reply: Reply,
  rules: ReadingRules<T>,
  shown: string,
  send: (turns: BaseMessage[]) => Promise<Reply>,
): Promise<Reading<z.infer<T>>> {
  const findProblem = (reading: Reading<z.infer<T>>): string | undefined =>
    "problem" in reading ? reading.problem : rules.findGap?.(reading.value);
  const first = readReply(reply, rules.reply, shown);
  const problem = findProblem(first);
  // A refusal is about the code, so asking again in other words only pays for another.
  if (problem === undefined || reply.ending === "refused") return first;

  const echo = new AIMessage(cutAfter(reply.text.trim(), LONGEST_ECHO) || "(no reply)");
  const repair = send([echo, new HumanMessage(repairMessage(problem))]).then((again) =>
    readReply(again, rules.reply, shown),
  );
  const said = "problem" in first ? first.rest : { ...first, listed: 0 };
  if (!said) return refuseLostFindings(reply, await repair);
  // The first reply was only incomplete, and what it did say must outlive a failed repair.
  const second = await repair.catch(() => first);
  if ("problem" in second || findProblem(second)) return first;
  return keepsFindings(said.value, said.listed, second.value) ? second : first;
}

/** Whether a repair has as many findings as were listed, with one at each place that could be read. */
function keepsFindings(first: object, listed: number, repaired: object): boolean {
  const [before, after] = [listFindings(first), listFindings(repaired)];
  if (!before || !after) return true;
  return (
    after.length >= listed &&
    before.every(({ path, line, evidence }) =>
      after.some((one) => one.path === path && (one.line === line || one.evidence === evidence)),
    )
  );
}

/** A second reply that drops all of the first one's findings is refused, so that it can't look clean. */
export function refuseLostFindings<T extends object>(bad: Reply, second: Reading<T>): Reading<T> {
  const isClean = "value" in second && listFindings(second.value)?.length === 0;
  return isClean && namesAFinding(bad)
    ? { problem: "it left out the findings of the first try" }
    : second;
}
