import { join, sep } from "node:path";
import { openRunStore, type Run } from "@revtrace/artifact-store";
import { InputError, stoppedReport } from "@revtrace/core";
import { openCache } from "../stores/cache.ts";
import { refuseFix } from "./stored-run.ts";
import { repositoryOf, stateFolder } from "../context.ts";
import { describeSettings } from "../settings/describe.ts";
import { reopen } from "../change/reopen.ts";
import { type RunFlags, RunRequest } from "./request.ts";
import { wireReviewer } from "./reviewer.ts";

export async function resume(reference: string | undefined, given: RunFlags): Promise<void> {
  const repository = await repositoryOf(given);
  const state = stateFolder(given, repository);
  const run = await openRunStore(state, { onWarning: warn }).resume(reference);
  // A run names the server that gets the user's key, and the file that gets the report.
  if (!run.path?.startsWith(join(state, sep))) {
    throw new InputError(
      `Run ${run.runId} is not in the state folder, ${state}. If you trust it, copy it into the runs folder there; to read it, use revtrace show.`,
    );
  }
  refuseFix(run);
  const request = requestOf(run);
  const asBegun = given.format === undefined && given.output === undefined;
  const flags = asBegun ? { ...given, format: request.format, output: request.output } : given;

  const post = resumedPoster(request.forge);

  const finished = await run.readReport();
  if (finished) {
    say(`Run ${run.runId} had already finished.`);
    return deliver(finished, { run, request, flags, post });
  }
  const files = await readStoredChange(run);
  if (!files) {
    const reason = `Run ${run.runId} stopped before it had stored its change, so there is nothing to resume. Start the review again.`;
    // Closing it lets the next `resume` find an older run.
    await run.finish({ ...stoppedReport("reviewer_failed", reason), runId: run.runId });
    throw new InputError(reason);
  }

  const { env } = process;
  const recipeLines = describeSettings(request, env);
  const { forge } = request;
  using onForge = forge && (await reopenOnForge(forge, request, files, given, repository));
  const surroundings = request.source
    ? await reopen(request.source, files, repository?.root, request.rules.ignore)
    : (onForge ?? { workspace: undefined });
  const watch = await startWatching(flags);
  say(`Resuming run ${run.runId}: ${run.manifest.label}.`);
  for (const line of recipeLines) say(line);
  await using cache = await openCache(given, repository, {
    create: true,
    scope: request.cacheScope,
    fork: forge?.fork,
  });
  const reviewer = await wireReviewer(request, surroundings, { env, cache });
  // The change comes from the run's artifacts, which hold it with its secrets masked.
  await carryOut({ state, run, request, reviewer, change: { diff: "" }, watch, flags, post });
  await cache.share?.(run);
}

function requestOf({ runId, manifest }: Run): RunRequest {
  const { data } = RunRequest.safeParse(manifest.request);
  if (data) return data;
  throw new InputError(
    `This version of Revtrace can't read the options of run ${runId}. Upgrade it, or start the review again.`,
  );
}
