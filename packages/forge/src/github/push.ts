import { InputError } from "@revtrace/core";
import { parseOrExplain } from "@revtrace/core/internal";
import { z } from "zod";
import { EMPTY_TREE, Push } from "../change.ts";
import { countFiles } from "../diff/forge-diff.ts";
import { explainRefusal, unlessMissing } from "../errors.ts";
import type { PushedChange } from "../forge.ts";
import { checkReply, type ForgeClient } from "./client.ts";
import { toForgeFile } from "./diff.ts";
import { GITHUB } from "./host.ts";
import { COMPARE, type Comparison, compare, RepositoryReply, requestDiff } from "./requests.ts";

const MAX_COMPARED_FILES = 300;
const NO_COMMIT = /^0+$/;

/** What a push added. A new or rewritten branch counts from where it leaves the default branch. */
export async function readPush(client: ForgeClient, given: Push): Promise<PushedChange> {
  const push = parseOrExplain(Push, given, "That is not a push: ");
  if (NO_COMMIT.test(push.after)) {
    throw new InputError(`The push deleted ${push.ref}, so there is nothing to review.`);
  }
  try {
    const { comparison, warnings } = await findPushBase(client, push);
    if (!comparison)
      return {
        base: EMPTY_TREE,
        diff: { files: [], complete: false, shownBy: GITHUB.name },
        warnings,
      };
    const base = comparison.merge_base_commit.sha;
    const range = { owner: push.owner, repo: push.repo, basehead: `${base}...${push.after}` };
    const listed = comparison.files.map(toForgeFile);
    const shown = await requestDiff(client, COMPARE, range);
    const files = shown && countFiles(shown) >= listed.length ? shown : listed;
    const complete = listed.length > 0 && listed.length < MAX_COMPARED_FILES;
    const diff = { files, complete: complete || base === push.after, shownBy: GITHUB.name };
    return { base, diff, warnings };
  } catch (error) {
    explainRefusal(error, GITHUB, client, `${push.owner}/${push.repo}`);
  }
}

async function findPushBase(
  client: ForgeClient,
  push: Push,
): Promise<{ comparison: Comparison | undefined; warnings: string[] }> {
  const { owner, repo, before, after, ref } = push;
  // GitHub answers 404 for a commit that is gone, and for histories with nothing in common.
  const since = (start: string): Promise<Comparison | undefined> =>
    compare(client, push, start, after).catch(unlessMissing);
  const isNew = NO_COMMIT.test(before);
  const sinceBefore = isNew ? undefined : await since(before);
  if (sinceBefore?.status === "ahead" || sinceBefore?.status === "identical") {
    return { comparison: sinceBefore, warnings: [] };
  }
  const { data } = await client.request("GET /repos/{owner}/{repo}", { owner, repo });
  const Reply = RepositoryReply.extend({ default_branch: z.string() });
  const trunk = checkReply(Reply, data, "the repository").default_branch;
  // The default branch already holds its own push, so a comparison with it would be empty.
  const onTrunk = ref === trunk || ref === `refs/heads/${trunk}`;
  const comparison = onTrunk ? sinceBefore : await since(trunk);
  const start = comparison?.merge_base_commit.sha.slice(0, 7);
  const warning = start
    ? `This was a force push, so the review starts at the merge base with ${onTrunk ? "the old head" : trunk}, ${start}.`
    : "The push has no history in common with an earlier commit, so every file counts as new.";
  return { comparison, warnings: isNew && comparison ? [] : [warning] };
}
