import { join, resolve } from "node:path";
import { createSyntaxCheck } from "@revtrace/analyzers";
import { openRunStore, type Run } from "@revtrace/artifact-store";
import { type FixReport, InputError, messageOf } from "@revtrace/core";
import { createFixer } from "@revtrace/stages";
import { type GitScratch, openFixSite } from "@revtrace/workspace";
import writeFileAtomic from "write-file-atomic";
import { describeSettings } from "../settings/describe.ts";
import { BUNDLED_GRAMMARS, reviewerOptions } from "../review/reviewer.ts";
import { repositoryOf, stateFolder } from "../context.ts";
import { claim } from "./claim.ts";
import type { FixRequest } from "../review/stored-run.ts";
import { patchCaveats } from "./patch-caveats.ts";
import { recipeFor } from "./settings.ts";
import { chooseFindings, openReviewed, withoutDismissed } from "./reviewed.ts";
import { chooseTarget } from "./target.ts";

export async function fix(reference: string | undefined, flags: FixFlags): Promise<void> {
  const { env } = process;
  const repository = await repositoryOf(flags);
  if (!repository) {
    throw new InputError(
      "A fix needs the reviewed repository. Run revtrace inside it, or pass --repo DIR.",
    );
  }
  if (flags.output !== undefined && (await repository.tracks(resolve(flags.output)))) {
    throw new InputError(
      `Git tracks ${flags.output}, and --output would overwrite it. Name a new file for the patch, or pass --apply to fix the files in place.`,
    );
  }
  const site = await openFixSite(repository.root);
  await using _claim = await claim(site);

  const reviewed = await openReviewed(stateFolder(flags, repository), reference);
  const { runId: reviewId, status } = reviewed.report;
  const chosen = chooseFindings(reviewed.report, flags);
  const findings = flags.id ? chosen : await withoutDismissed(chosen, repository.root);
  const paths = [...new Set(findings.map(({ path }) => path))];
  const target = await chooseTarget(repository, reviewed, paths, flags);
  const recipe = await recipeFor(reviewed.request, flags, repository.workspaceAt(target), env);
  const recipeLines = describeSettings(recipe, env);
  const scratch = site.scratchAt(target, recipe.checks ?? undefined);
  const fixer = createFixer({
    ...(await reviewerOptions(recipe, { workspace: undefined }, { env })),
    scratch,
    syntaxCheck: createSyntaxCheck(BUNDLED_GRAMMARS),
  });

  const watch = await startWatching(flags);
  say(`Fixing the findings of run ${reviewId}.`);
  for (const line of recipeLines) say(line);
  if (status !== "success") warn(`That review ended as ${status}, so it may have missed defects.`);
  // Inside the review's folder, where no history command looks and pruning takes it along.
  const fixes = openRunStore(join(reviewed.folder, "fixes"), { onWarning: warn });
  const request: FixRequest = { fixes: reviewId };
  const run = await fixes.create({ label: `a fix of ${reviewId}`, request });
  const report = await untilStopped(
    (signal) => fixer.fix(findings, { observers: watch.observers, signal, artifacts: run }),
    () => watch.finish(fixer),
  ).finally(() => run.release());
  if (typeof report === "string") {
    say("Interrupted. No file was changed.");
    process.exitCode = exitCodeAfter(report);
    return;
  }
  const caveats = flags.apply ? [] : await patchCaveats(repository, report.edits);
  const warnings = [...report.warnings, ...caveats];
  await deliver({ ...report, warnings, reviewId, applied: false }, scratch, run, flags);
}

async function deliver(
  fix: StoredFix,
  scratch: GitScratch,
  run: Run,
  flags: FixFlags,
): Promise<void> {
  const patch = await scratch.patch(fix.edits);
  try {
    if (flags.apply && patch.length > 0) {
      await scratch.apply(fix.edits);
      fix.applied = true;
    }
  } finally {
    // What was paid for is shown even when it could not be applied.
    await store(fix, run);
    await printFix(fix, patch, flags);
  }
  if (fix.applied)
    say("The patch is applied to the working tree. Nothing was staged or committed.");
  process.exitCode = chooseExitCode(fix);
}

async function store(fix: StoredFix, { path }: Run): Promise<void> {
  if (path === null) return;
  await writeFileAtomic(join(path, "fix.json"), `${JSON.stringify(fix, null, 2)}\n`).catch(
    (error: unknown) => warn(`The report could not be stored in ${path}: ${messageOf(error)}`),
  );
}

function chooseExitCode({ status, passed }: FixReport): number {
  if (status !== "success") return EXIT.incomplete;
  return passed ? EXIT.passed : EXIT.findings;
}
