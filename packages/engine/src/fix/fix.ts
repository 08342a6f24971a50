import { join } from "node:path";
import { createSyntaxCheck } from "@revtrace/analyzers";
import { openRunStore, type Run } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { createFixer } from "@revtrace/stages";
import { openFixSite } from "@revtrace/workspace";
import { replaceFile } from "@revtrace/workspace/internal";
import { type Context, findStateFolder, locateRepository } from "../context.ts";
import { drainEvents, toReviewerOptions } from "../review/reviewer.ts";
import type { FixRequest } from "../review/stored-run.ts";
import { describeSettings } from "../settings/describe.ts";
import { claimWorkingTree } from "./claim.ts";
import type { FixOptions, FixOutcome } from "./options.ts";
import { listPatchCaveats } from "./patch-caveats.ts";
import { chooseFindings, dropDismissed, openReviewed } from "./reviewed.ts";
import { resolveFixSettings } from "./settings.ts";
import { chooseTarget } from "./target.ts";

export async function fix(
  context: Context,
  reference?: string,
  options: FixOptions = {},
): Promise<FixOutcome> {
  const { settingNames, grammarFolder, say, warn } = context;
  const { apply, observers, signal } = options;
  const repository = await locateRepository(context);
  if (!repository) {
    throw new InputError("A fix needs the reviewed repository.", {
      remedy: phrase`Run revtrace inside it, or pass ${setting.repo} DIR.`,
    });
  }
  const site = await openFixSite(repository.root);
  await using claim = await claimWorkingTree(context, site);
  using _tempFolder = options.useTempFolder?.(claim.scratch);

  const reviewed = await openReviewed(context, findStateFolder(context, repository), reference);
  const { runId: reviewId, status } = reviewed.report;
  const chosen = chooseFindings(reviewed.report, options);
  const findings = options.ids ? chosen : await dropDismissed(context, chosen, repository.root);
  const paths = [...new Set(findings.map(({ path }) => path))];
  const target = await chooseTarget(repository, reviewed, paths, options);
  const workspace = repository.workspaceAt(target);
  const resolved = await resolveFixSettings(context, reviewed.request, options, workspace);
  const aboutModels = describeSettings(context, resolved);
  const scratch = site.scratchAt(target, resolved.checks ?? undefined);
  const fixer = createFixer({
    ...(await toReviewerOptions(context, resolved)),
    scratch,
    syntaxCheck: createSyntaxCheck({ grammarFolder }),
  });

  for (const line of [`Fixing the findings of run ${reviewId}.`, ...aboutModels]) say(line);
  if (status !== "success") warn(`That review ended as ${status}, so it may have missed defects.`);
  // Inside the review's folder, so that the history leaves it out and pruning deletes it.
  const fixes = openRunStore(join(reviewed.folder, "fixes"), { onWarning: warn, settingNames });
  const request: FixRequest = { fixes: reviewId };
  const run = await fixes.create({ label: `a fix of ${reviewId}`, request });
  context.onEvent?.({ type: "started", runId: run.runId, stored: run.path !== null });
  const fixed = await fixer
    .fix(findings, { observers, signal, artifacts: run })
    .finally(() => drainEvents(context, fixer))
    .finally(() => run.release());

  const caveats = apply ? [] : await listPatchCaveats(context, repository, fixed.edits);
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
  await storeReport(context, report, run);
  return outcome;
}

async function storeReport(
  { warn }: Context,
  report: FixOutcome["report"],
  { path }: Run,
): Promise<void> {
  if (path === null) return;
  await replaceFile(join(path, "fix.json"), `${JSON.stringify(report, null, 2)}\n`).catch(
    (error: unknown) => warn(`The report could not be stored in ${path}: ${errorMessage(error)}`),
  );
}
