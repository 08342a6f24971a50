import {
  type Exemption,
  exemptionInDiff,
  type FileDiff,
  parseDiff,
  type ReviewState,
  splitPlaces,
} from "@revtrace/core";
import { DISMISSALS_FILE } from "@revtrace/core/internal";
import pMap from "p-map";
import { asWhollyAdded } from "../../change/arrivals.ts";
import { boundLines } from "../../change/bound-lines.ts";
import {
  type FileFacts,
  filesInScope,
  ignoredPaths,
  planCoverage,
  unreadCoverage,
} from "../../change/classify.ts";
import { describeIntent } from "../../change/intent.ts";
import { maskChange } from "../../change/mask.ts";
import { writeOverview } from "../../change/overview.ts";
import { digestExactPatch, inspectFiles, warnOfEncodings } from "../../change/true-content.ts";
import { chooseViews, decodeNotebooks } from "../../change/views.ts";
import { placeDismissals } from "../../findings/dismissals/place.ts";
import { maskDispute } from "../../findings/disputes.ts";
import { placeEarlier, warnOfLeftOut } from "../../findings/earlier.ts";
import { createQuoteMasker } from "../../findings/mask-quotes.ts";
import { placeDiagnostics } from "../../findings/place.ts";
import { listBothPaths } from "../../shared/rules.ts";
import type { StageBody } from "../run.ts";

/** The only stage that sees the change before its secrets are masked. */
export const parseDiffStage: StageBody<ReviewState> = async (_, { services, run, fail }) => {
  const { workspace, analyzers, rules } = services;
  const { change, masker, models } = run;
  const parsed = parseDiff(change.diff, run.settingNames);
  const exemptions = await workspace?.exemptions(parsed.files.flatMap(listBothPaths));
  const arrives = ({ path, previousPath, binary }: FileDiff): boolean =>
    previousPath !== null && !binary && rules.ignores(previousPath) && !rules.ignores(path);
  const withheld = new Set(change.unread?.map(({ path }) => path));
  const shown = await pMap(
    parsed.files.filter(({ path }) => !withheld.has(path)),
    async (file) => (arrives(file) && (await asWhollyAdded(file, workspace))) || file,
    { concurrency: 32 },
  );
  const inspected = await inspectFiles(shown, workspace, change.bytesDigest);
  const unmasked = inspected.files;
  // Decoding may show a secret that the JSON's escapes hid.
  const decoded = await decodeNotebooks(unmasked, rules, workspace);
  const { disputes = [] } = change;
  const replies = disputes.flatMap((dispute) => dispute.replies.map(({ text }) => text));
  await masker.learnChange(
    [...unmasked, ...decoded],
    [change.title ?? "", change.description ?? "", ...(change.commitMessages ?? []), ...replies],
  );
  const { files: masked, leaks } = maskChange(unmasked, masker);
  const maskQuote = createQuoteMasker(unmasked, masked);
  const notebooks = maskChange(decoded, masker).files;
  const leftOut = new Set(change.leftOut);
  const findScope = (file: Pick<FileDiff, "path" | "previousPath">) => ({
    ignored: listBothPaths(file).every(rules.ignores),
    leftOut: leftOut.has(file.path),
  });
  const gatherFacts = (file: FileDiff): FileFacts => ({
    ...findScope(file),
    exemption: exemptions ? findExemption(file, exemptions) : exemptionInDiff(file),
    coveredBy: analyzers.find((analyzer) => analyzer.covers?.(file))?.name,
    arrivesUnseen: arrives(file) && file.change !== "added",
    provenBinary: workspace !== undefined,
    unshown: inspected.routes.get(file.path),
  });
  const planned = [
    ...masked.map((file) => planCoverage(file, gatherFacts(file))),
    ...(change.unread ?? []).map((file) => unreadCoverage(file, findScope(file))),
  ];
  const ignored = ignoredPaths(planned);
  const unmaskedDigests = unmasked
    .filter((file, at) => file !== masked[at] || file.encoding)
    .map((file) => ({ path: file.path, digest: digestExactPatch(file, inspected) }));
  const reported = leaks.filter(({ path }) => path === DISMISSALS_FILE || !ignored.has(path));
  const routed = { files: masked, coverage: planned, views: [] };
  const chosen =
    models && (await chooseViews(routed, notebooks, workspace, models.limits.unitTokens));
  const earlier = splitPlaces(change.earlier ?? []);
  const readers = { analyzers, workspace, hasModel: models !== undefined, earlier };
  const bounded = await boundLines({ ...routed, ...chosen }, reported, readers, run.settingNames);
  const { files, coverage, views } = bounded;
  const inScope = filesInScope(bounded);
  return {
    ...describeIntent(change, masker),
    files,
    unmaskedDigests,
    coverage,
    views,
    summary: writeOverview(files),
    analyzerFindings: placeDiagnostics(reported, files, "secrets"),
    // Code that a cut diff doesn't show may be in the part that it lacks.
    earlier: placeEarlier(earlier.map(maskQuote), files, coverage).map((one) =>
      parsed.gaps && !one.finding ? { ...one, unread: true } : one,
    ),
    dismissals: await placeDismissals(
      (change.dismissals ?? []).map(maskQuote),
      { files, unmaskedDigests },
      workspace,
    ),
    ...(disputes.length > 0 && {
      disputes: disputes.map((dispute) => maskDispute(dispute, (text) => masker.mask(text))),
    }),
    failures: [...(change.gaps ?? []), ...(parsed.gaps ?? [])].map((gap) => fail(new Error(gap))),
    warnings: [
      ...(change.warnings ?? []),
      ...parsed.warnings,
      ...warnOfEncodings(inScope),
      ...warnOfLeftOut(earlier, coverage),
    ]
      .filter((text) => !parsed.gaps?.includes(text))
      .map((text) => masker.mask(text)),
  };
};

/** Moving a file into a vendor folder doesn't make it vendored. */
function findExemption(file: FileDiff, exemptions: Map<string, Exemption>): Exemption | undefined {
  // A link has no marker, and may lead anywhere.
  if (file.newMode === "120000") return undefined;
  return listBothPaths(file).every((path) => exemptions.has(path))
    ? exemptions.get(file.path)
    : undefined;
}
