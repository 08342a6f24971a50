// The agent reads the working tree for itself. Its reply to a change that has since been edited may
// be about either version, so it must neither pass nor be cached for the one that was stored.
import { hash } from "node:crypto";
import { posix, resolve } from "node:path";
import { type FileDiff, InputError } from "@revtrace/core";
import { filesIn, formatList } from "@revtrace/core/internal";
import { findRepository } from "@revtrace/workspace";
import type { LocalAddress, RepositoryAccess } from "../change/change.ts";
import { readFromRepository } from "../change/local.ts";
import type { RunRequest } from "../review/request.ts";

const REPLY_EXTENSION = /\.(json|txt|md)$/i;
const REPLY_NAME = /reply|answer|-[\da-f]{12}\./i;
const REPLY_START = /^\s*(```\w*\s*)?\{\s*"(summary|findings|verdicts|fixes|runId)"/;

/** A digest of each file's diff, by its path. Saving a reply or the report is no edit. */
export function digestFiles(
  diff: string,
  root: string,
  output: string | undefined,
): Record<string, string> {
  const digests = diff.split(/(?<=\n)(?=diff --git )/).flatMap((patch) =>
    filesIn(patch)
      .filter((file) => !isReplyFile(file) && resolve(root, file.path) !== output)
      .map(({ path }): [string, string] => [path, hash("sha256", patch)]),
  );
  // A file that became a link has two patches.
  const byPath = Map.groupBy(digests, ([path]) => path);
  return Object.fromEntries(
    [...byPath].map(([path, all]) => [path, all.map(([, it]) => it).join()]),
  );
}

/** An empty one is what a shell makes for `> out.json`, and a binary one is in UTF-16. */
function isReplyFile({ path, change, hunks }: FileDiff): boolean {
  if (change !== "added" || !REPLY_EXTENSION.test(path)) return false;
  const start = hunks[0]?.lines.slice(0, 3).map(({ text }) => text);
  return !start || REPLY_NAME.test(posix.basename(path)) || REPLY_START.test(start.join("\n"));
}

/** The repository of a run that the agent answers. Throws if its change was edited since. */
export async function reopenUnchanged(
  runId: string,
  address: LocalAddress,
  { fileDigests = {}, output, rules }: RunRequest,
  here: string | undefined,
): Promise<RepositoryAccess> {
  const repository = await findRepository(address.root).then(
    (found) => found ?? findRepository(here ?? address.root),
  );
  if (!repository) {
    throw new InputError(`This run's repository is no longer at ${address.root}. Review again.`);
  }
  const now = await readFromRepository(repository, address.selection, async () => rules.ignore);
  refuseEdits(runId, "review", fileDigests, digestFiles(now.input.diff, repository.root, output));
  return now;
}

export function refuseEdits(
  runId: string,
  kind: "review" | "fix",
  before: Record<string, string>,
  now: Record<string, string>,
): void {
  const paths = new Set([...Object.keys(before), ...Object.keys(now)]);
  const edited = [...paths].filter((path) => before[path] !== now[path]);
  if (edited.length === 0) return;
  throw new InputError(
    `${formatList(edited)} changed since run ${runId} began, so it can't go on. Undo that and answer again, or start a new ${kind}, which keeps the answers that still hold.`,
  );
}
