import { Dismissal, type Dispute } from "@revtrace/core";
import { isGrave } from "@revtrace/core/internal";
import { ForgeError } from "../errors.ts";
import { indexOpen, type Posted, type PostedThread } from "./posted.ts";
import { listTold } from "./state.ts";

/** So that an argument, or two programs that answer each other, can't go on for ever. */
export const MOST_ANSWERS = 3;

/** An answer counts towards the limit even if its state can't be trusted. */
export function countAnswers({ replies = [] }: PostedThread): number {
  return replies.filter(({ answer }) => answer !== undefined).length;
}

export function isAnswered({ replies = [] }: PostedThread, replyId: number): boolean {
  // An answer that can't be read may be to any reply before it.
  return replies.some(
    ({ id, answer }) => answer !== undefined && (answer?.replyId ?? id) >= replyId,
  );
}

/** The places that an earlier answer in their thread withdrew. */
export function listWithdrawals(posted: Posted): Dismissal[] {
  const open = indexOpen(posted);
  return posted.threads.flatMap((thread) => {
    const answers = thread.replies?.flatMap(({ answer }) => answer ?? []);
    const withdrawal = answers?.find(({ outcome }) => outcome === "withdrawn");
    const places = listTold(thread).flatMap(({ key }) => open.get(key) ?? []);
    // Checked again, since a marker without a signature could say anything.
    if (!withdrawal || places.some(isGrave)) return [];
    const { reason, by } = withdrawal;
    const dismissal = { id: thread.finding.key, reason, by, from: "reply" };
    return places.map((place) => Dismissal.parse({ ...place, ...dismissal }));
  });
}

/** The threads of open findings with a writer's reply to answer. Nobody else's words are passed on. */
export async function findDisputes(
  { threads, open }: Posted,
  mayWrite: (login: string) => Promise<boolean>,
  warn: (text: string) => void,
): Promise<Dispute[]> {
  const openKeys = new Set(open.map(({ id }) => id));
  const disputes: Dispute[] = [];
  for (const thread of threads) {
    const { replies: all = [] } = thread;
    const places = listTold(thread).flatMap(({ key }) => (openKeys.has(key) ? key : []));
    const isNew = ({ id, by }: { id: number; by: string | null }): boolean =>
      by !== null && !isAnswered(thread, id);
    if (places.length === 0 || countAnswers(thread) >= MOST_ANSWERS || !all.some(isNew)) continue;
    const replies: Dispute["replies"] = [];
    for (const { id, by, text, answer } of all) {
      try {
        if (answer) replies.push({ id, by: null, text: answer.reason });
        else if (by !== null && (await mayWrite(by))) replies.push({ id, by, text });
      } catch (error) {
        if (!(error instanceof ForgeError)) throw error;
        warn(`A reply's author could not be checked, so it did not count. ${error.message}`);
      }
    }
    if (replies.some(isNew)) disputes.push({ id: thread.finding.key, places, replies });
  }
  return disputes;
}
