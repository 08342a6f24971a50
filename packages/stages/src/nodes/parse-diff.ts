import {
  type Exemption,
  exemptionInDiff,
  type FileDiff,
  parseDiff,
  type ReviewState,
} from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import { type FileFacts, planCoverage } from "../change/classify.ts";
import { maskFile } from "../change/mask.ts";
import { overviewOf } from "../change/overview.ts";
import { placeDiagnostics } from "../findings/place.ts";
import type { StageBody } from "../run.ts";

/** The only stage that sees the change before its secrets are masked. */
export const parseDiffStage: StageBody<ReviewState> = async (_, { run }) => {
  const { change, workspace, analyzers } = run;
  const parsed = parseDiff(change.diff);
  const masked = parsed.files.map(maskFile);
  const files = masked.map(({ file }) => file);
  const exemptions = await workspace?.exemptions(files.flatMap(pathsOf));
  const factsOf = (file: FileDiff): FileFacts => ({
    exemption: exemptions ? exemptionOf(file, exemptions) : exemptionInDiff(file),
    coveredBy: analyzers.find((analyzer) => analyzer.covers?.(file))?.name,
    provenBinary: workspace !== undefined,
  });
  const leaks = masked.flatMap((file) => file.leaks);
  return {
    title: maskSecrets(change.title ?? ""),
    description: maskSecrets(change.description ?? ""),
    files,
    coverage: files.map((file) => planCoverage(file, factsOf(file))),
    summary: overviewOf(files),
    analyzerFindings: placeDiagnostics(leaks, files, "secrets"),
    warnings: [...(change.warnings ?? []), ...parsed.warnings].map((text) => maskSecrets(text)),
  };
};

function pathsOf({ path, previousPath }: FileDiff): string[] {
  return previousPath === null ? [path] : [path, previousPath];
}

/** Moving a file into a vendor folder doesn't make it vendored. */
function exemptionOf(file: FileDiff, exemptions: Map<string, Exemption>): Exemption | undefined {
  return pathsOf(file).every((path) => exemptions.has(path))
    ? exemptions.get(file.path)
    : undefined;
}
