import { join } from "node:path";
import { createSyntaxCheck } from "@revtrace/analyzers";
import { FIX_REPORT_FILE, FIXES_FOLDER } from "@revtrace/artifact-store/internal";
import { InputError, listPlaces } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { createFixer } from "@revtrace/stages";
import { openFixSite } from "@revtrace/workspace";
import { replaceFile } from "@revtrace/workspace/internal";
import { RequestFolder } from "../agent/request-folder.ts";
import { refuseEdits } from "../agent/unchanged.ts";
import type { Presentation } from "../review/options.ts";
import { drainEvents, toReviewerOptions } from "../review/reviewer.ts";
import type { StoredRun } from "../review/run.ts";
import { openRunsIn } from "../review/stored-run.ts";
import { describeSettings } from "../settings/describe.ts";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import { shareAgain } from "../stores/history.ts";
import { claimWorkingTree } from "./claim.ts";
import type { EngineFixOptions, FixOutcome } from "./options.ts";
import { listPatchCaveats } from "./patch-caveats.ts";
import { chooseFindings, dropDismissed, openReviewed } from "./reviewed.ts";
import { resolveFixSettings } from "./settings.ts";
import { chooseTarget } from "./target.ts";
import {
  digestTarget,
  type FixPlan,
  readFixPlan,
  relayFix,
  type WaitingFix,
} from "./waiting-fix.ts";

/** Runs a fix again, with one more of the calling agent's replies. The caller holds the run. */
export async function continueFix(
  setup: Setup,
  { stateFolder, run, offer }: Omit<StoredRun, "request">,
  options: EngineFixOptions,
): Promise<FixOutcome & { presentation: Presentation }> {
  const plan = readFixPlan(run);
  const { fixes, root, apply, resolved, presentation } = plan;
  if (apply && !offer && !new RequestFolder(run.path ?? "").isWaiting) {
    throw new InputError(`Fix ${run.runId} has finished. Its report is fix.json in ${run.path}.`);
  }
  const asBegun = { ...options, apply, presentation, runChecks: resolved.checks !== null };
  const there = { ...setup, repo: root, stateDir: stateFolder };
  const waiting = { run, plan, offer, caller: setup };
  return { ...(await fix(there, fixes, asBegun, waiting)), presentation };
}

export async function fix(
  setup: Setup,
  reference?: string,
  options: EngineFixOptions = {},
  waiting?: WaitingFix,
): Promise<FixOutcome> {
  const { grammarFolder, say, warn } = setup;
  const { apply = false, presentation = {}, observers, signal } = options;
  const repository = await locateRepository(setup);
  if (!repository) {
    throw new InputError("A fix needs the reviewed repository.", {
      remedy: phrase`Run revtrace inside it, or pass ${setting.repo} DIR.`,
    });
  }
  const site = await openFixSite(repository.root);
  await using claim = await claimWorkingTree(setup, site);
  using _tempFolder = options.useTempFolder?.(claim.scratch);

  const state = findStateFolder(setup, repository);
  const reviewed = await openReviewed(setup, state, reference);
  const { runId: reviewId, status } = reviewed.report;
  const chosen = waiting
    ? reviewed.report.findings.filter(({ id }) => waiting.plan.ids.includes(id))
    : chooseFindings(reviewed.report, options);
  const findings =
    waiting || options.ids ? chosen : await dropDismissed(setup, chosen, repository.root);
  const paths = [...new Set(findings.flatMap(listPlaces).map(({ path }) => path))];
  const target = await chooseTarget(repository, reviewed, paths, options);
  const workspace = repository.workspaceAt(target);
  const resolved =
    waiting?.plan.resolved ??
    (await resolveFixSettings(setup, reviewed.request, options, workspace));
  const fileDigests = await digestTarget(repository, target, { resolved, presentation });
  if (waiting)
    refuseEdits(waiting.run.runId, "fix", waiting.plan.fileDigests ?? {}, fileDigests ?? {});
  const aboutModels = describeSettings(setup, resolved);
  const scratch = site.scratchAt(target, resolved.checks ?? undefined);
  const fixer = createFixer({
    ...(await toReviewerOptions(setup, resolved)),
    scratch,
    syntaxCheck: createSyntaxCheck({ grammarFolder }),
  });

  const fixes = openRunsIn(setup, join(reviewed.folder, FIXES_FOLDER));
  const ids = findings.map(({ id }) => id);
  const plan: FixPlan = {
    fixes: reviewId,
    root: repository.root,
    ids,
    apply,
    resolved,
    fileDigests,
    presentation,
  };
  const run =
    waiting?.run ?? (await fixes.create({ label: `a fix of ${reviewId}`, request: plan }));
  if (!waiting) {
    say(`Fixing the findings of run ${reviewId}. The fix is a run of its own, ${run.runId}.`);
    for (const line of aboutModels) say(line);
    if (status !== "success")
      warn(`That review ended as ${status}, so it may have missed defects.`);
  }
  setup.onEvent?.({ type: "started", runId: run.runId, stored: run.path !== null });
  const fixed = await relayFix(waiting ?? { run, plan, caller: setup }, (relay) =>
    fixer.fix(findings, { observers, signal, artifacts: run, relay }),
  )
    .finally(() => drainEvents(setup, fixer))
    // The next reply must wait until the working tree is free too.
    .finally(() => (waiting ? run.flush() : run.release()));

  const caveats = apply ? [] : await listPatchCaveats(setup, repository, fixed.edits);
  const report = { ...fixed, warnings: [...fixed.warnings, ...caveats], reviewId, applied: false };
  const outcome: FixOutcome = { report, patch: await scratch.patch(fixed.edits) };
  if (apply && outcome.patch.length > 0) {
    try {
      await scratch.apply(fixed.edits);
      report.applied = true;
    } catch (error) {
      outcome.applyError = error;
    }
  }
  if (run.path === null) return outcome;
  await replaceFile(join(run.path, FIX_REPORT_FILE), `${JSON.stringify(report, null, 2)}\n`).catch(
    (error) => warn(`The report could not be stored in ${run.path}: ${errorMessage(error)}`),
  );
  await shareAgain(setup, state, reviewed.folder).catch((error) => warn(errorMessage(error)));
  return outcome;
}
