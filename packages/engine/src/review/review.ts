import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { openRunStore } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import type { Repository } from "@revtrace/workspace";
import { openCache } from "../stores/cache.ts";
import { CONFIG_NAMES } from "../config/load.ts";
import type { ForgeChange } from "../pull-request/open-change.ts";
import { stateFolder } from "../context.ts";
import { describeChange, describeSettings } from "../settings/describe.ts";
import { withOpenFindings } from "./branch-findings.ts";
import { prepareReview } from "./prepare.ts";
import { readChange, repositoryFor } from "../change/local.ts";
import type { ReviewFlags, RunRequest } from "./request.ts";

export async function review(flags: ReviewFlags): Promise<void> {
  const { env } = process;
  const repository = await repositoryFor(flags);
  using pull = await pullRequestOf(flags, repository);
  const read = pull?.change ?? (await readChange(flags, repository));
  const { change, branch } = await withOpenFindings(read, repository, flags);
  await using cache = await openCache(flags, repository, {
    create: !flags.dryRun,
    scope: pull?.scope,
    fork: pull?.source.fork,
  });
  const { recipe, reviewer, input } = await prepareReview(flags, change, { env, cache });
  if (!change.workspace && flags.config === undefined) mentionUnreadConfig();
  if (flags.dryRun) return (await import("GONE")).printPlan(reviewer, input, flags);

  const request: RunRequest = {
    schemaVersion: 1,
    ...recipe,
    source: change.source,
    forge: pull?.source,
    branch,
    cacheScope: cache.scope,
    allowIncomplete: flags.allowIncomplete ?? false,
    format: flags.format,
    output: flags.output === undefined ? undefined : resolve(flags.output),
  };
  const recipeLines = describeSettings(recipe, env);
  const watch = await startWatching(flags);
  say(
    change.source
      ? describeChange(change.label, change.untrackedFiles)
      : `Reviewing ${change.label}.`,
  );
  for (const line of recipeLines) say(line);
  if (cache.share) say(`Cache and history: ${cache.path}, as ${cache.scope}.`);
  const state = stateFolder(flags, repository);
  const runs = openRunStore(state, { onWarning: warn });
  const run = await runs.create({ label: change.label, request });
  await carryOut({ state, run, request, reviewer, change: input, watch, flags, post: pull?.post });
  await cache.share?.(run);
}

/** The forge's client loads only for `--pr`. */
async function pullRequestOf(
  flags: ReviewFlags,
  clone: Repository | undefined,
): Promise<ForgeChange | undefined> {
  if (flags.pr !== undefined) {
    return (await import("GONE")).openNamed(flags.pr, flags, clone);
  }
  if (flags.post) throw new InputError("--post needs a pull request. Name it with --pr URL.");
  return undefined;
}

function mentionUnreadConfig(): void {
  const name = CONFIG_NAMES.find((each) => existsSync(each));
  if (name)
    warn(`A diff has no base revision to take a config from. To use ${name}, pass --config.`);
}
