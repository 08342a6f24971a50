import { Dismissal } from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";
import { ForgeError } from "../errors.ts";
import { isJoined } from "./follow.ts";
import { indexOpen, type Posted } from "./posted.ts";
import { listTold, type TrackedFinding } from "./state.ts";

export interface FeedbackReader {
  /** The logins that gave an inline comment a thumbs-down. */
  listThumbsDown(commentId: number): Promise<string[]>;
  mayWrite(login: string): Promise<boolean>;
}

/** The open places that a writer gave a thumbs-down. */
export async function listThumbsDown(
  posted: Posted,
  reader: FeedbackReader,
  warn: (text: string) => void,
): Promise<Dismissal[]> {
  const dismissals: Dismissal[] = [];

  async function findDismisser(commentId: number): Promise<string | undefined> {
    for (const login of await reader.listThumbsDown(commentId))
      if (await reader.mayWrite(login)) return login;
    return undefined;
  }

  const open = indexOpen(posted);
  for (const thread of posted.threads) {
    const { commentId, thumbsDown } = thread;
    // A place that joined the finding later is not in its comment, so nobody has dismissed it.
    const places = listTold(thread).flatMap((told) => {
      const now = open.get(told.key);
      return now ? { told, now } : [];
    });
    if (places.length === 0 || thumbsDown === 0) continue;
    const by = await findDismisser(commentId).catch((error: unknown) => {
      if (!(error instanceof ForgeError)) throw error;
      warn(`A thumbs-down could not be checked, so it did not count. ${error.message}`);
    });
    if (!by) continue;
    const graver = places.find(({ told, now }) => isJoined(now) && isMoreSerious(now, told))?.now;
    if (graver) {
      warn(
        `The thumbs-down on ${graver.path}:${graver.line} did not count, because a graver defect than its comment tells of was found there. Use revtrace dismiss.`,
      );
      continue;
    }
    for (const { now } of places)
      dismissals.push(Dismissal.parse({ ...now, id: thread.finding.key, by, from: "reaction" }));
  }
  return dismissals;
}

function isMoreSerious(now: TrackedFinding, told: TrackedFinding): boolean {
  const becameSecurity = now.category === "security" && told.category !== "security";
  return becameSecurity || compareSeverity(now.severity, told.severity) < 0;
}
