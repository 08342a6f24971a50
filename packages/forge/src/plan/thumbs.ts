import { Dismissal } from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";
import { ForgeError } from "../errors.ts";
import { isJoined } from "./follow.ts";
import { listThumbed, type Posted } from "./posted.ts";
import { listTold, type TrackedFinding } from "./state.ts";

/** Anyone can react on a public repository, and each of them costs a request. */
const MAX_PERMISSION_CHECKS = 100;

export interface ReactionReader {
  /** The logins that gave an inline comment a thumbs-down. */
  listThumbsDown(commentId: number): Promise<string[]>;
  mayWrite(login: string): Promise<boolean>;
}

/** Moves each open finding that a writer gave a thumbs-down from `open` to `dismissals`. */
export async function applyThumbsDown(posted: Posted, reactions: ReactionReader): Promise<Posted> {
  const writers = new Map<string, boolean>();
  const dismissals: Dismissal[] = [];
  const warnings = new Set<string>();

  async function findDismisser(commentId: number): Promise<string | undefined> {
    for (const login of await reactions.listThumbsDown(commentId)) {
      if (!writers.has(login) && writers.size < MAX_PERMISSION_CHECKS)
        writers.set(login, await reactions.mayWrite(login));
      if (writers.get(login)) return login;
      if (!writers.has(login))
        warnings.add(
          `Only the first ${MAX_PERMISSION_CHECKS} people's thumbs-down were checked. Use revtrace dismiss.`,
        );
    }
    return undefined;
  }

  const open = new Map(posted.findings.filter(({ fixed }) => !fixed).map((one) => [one.key, one]));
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
      warnings.add(`A thumbs-down could not be checked, so it did not count. ${error.message}`);
    });
    if (!by) continue;
    const graver = places.find(({ told, now }) => isJoined(now) && isMoreSerious(now, told))?.now;
    if (graver) {
      warnings.add(
        `The thumbs-down on ${graver.path}:${graver.line} did not count, because a graver defect than its comment tells of was found there. Use revtrace dismiss.`,
      );
      continue;
    }
    for (const { now } of places)
      dismissals.push(Dismissal.parse({ ...now, id: thread.finding.key, by, from: "reaction" }));
  }

  const dismissed = listThumbed({ ...posted, dismissals });
  return {
    ...posted,
    open: posted.open.filter(({ id }) => !dismissed.has(id)),
    dismissals,
    warnings: [...posted.warnings, ...warnings],
  };
}

function isMoreSerious(now: TrackedFinding, told: TrackedFinding): boolean {
  const becameSecurity = now.category === "security" && told.category !== "security";
  return becameSecurity || compareSeverity(now.severity, told.severity) < 0;
}
