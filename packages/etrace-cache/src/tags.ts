import { posix } from "node:path";
import { type ETrace, isFullReview } from "./etrace.ts";
import { type ChangeSummary, computeBands, extractTerms } from "./features.ts";
import { listAddedDeclarations, toDependencyKey } from "./gate/hazards.ts";
import type { Outline } from "./gate/outline.ts";
import { hashParts } from "./hash.ts";

/** Tags are the cache's index. Every one is scoped by repository. */
type TagKind =
  | "all" // every record
  | "path" // depends on this path
  | "result" // a result for this path
  | "recent" // every e-trace
  | "band" // shares this MinHash band
  | "touches" // changes this path
  | "patch" // holds this patch
  | "pin" // declares a version of this dependency
  | "change" // a full review of exactly this change
  | "shape" // a full review of this change, apart from versions and digests
  | "bump"; // a full review of bumps alone, this one or one in this file among them

/** Enough paths to find changes similar to a large one; its MinHash bands cover the other paths. */
const MAX_TOUCHED_PATHS = 8;

export function tag(repository: string, facet: TagKind, value = ""): string {
  return hashParts(repository, facet, value).slice(0, 12);
}

export function pathTag(repository: string, path: string): string {
  return tag(repository, "path", posix.normalize(path));
}

export function scopeTags(repository: string, paths: readonly string[]): string[] {
  return [tag(repository, "all"), ...paths.map((path) => pathTag(repository, path))];
}

/** The tags under which similar changes are found. */
export function similarityTags(repository: string, subject: ChangeSummary): string[] {
  const touched = subject.outline.files.slice(0, MAX_TOUCHED_PATHS);
  return [
    tag(repository, "recent"),
    ...computeBands(extractTerms(subject)).map((band) => tag(repository, "band", band)),
    ...touched.map(({ path }) => tag(repository, "touches", path)),
  ];
}

/** The tags of the past changes that could show a `skeleton` hint to be unsafe. */
export function historyTags(repository: string, outline: Outline): string[] {
  return [
    ...outline.files.map(({ digest }) => tag(repository, "patch", digest)),
    ...listAddedDeclarations(outline).map((pin) => tag(repository, "pin", toDependencyKey(pin))),
  ];
}

/** The tags of the full reviews that a `skeleton` hint could reuse, however old they are. */
export function precedentTags(
  repository: string,
  outline: Outline,
  reviewer: string | null,
): string[] {
  const { bumps = [], files = [] } = outline.bumpsOnly ? outline : {};
  const digests = outline.files.map(({ digest }) => digest);
  const shapes = outline.rows.map(({ shape }) => shape);
  return [
    tag(repository, "change", hashParts(reviewer, digests)),
    tag(repository, "shape", hashParts(reviewer, shapes)),
    ...bumps.map(({ place }) => tag(repository, "bump", hashParts(reviewer, place))),
    ...files.map(({ path }) => tag(repository, "bump", hashParts(reviewer, path))),
  ];
}

export function etraceTags(etrace: ETrace, subject: ChangeSummary): string[] {
  const { repository, files, filesInspected, reviewer } = etrace;
  const changed = files.flatMap(({ path, previousPath }) => [path, previousPath ?? path]);
  return [
    ...scopeTags(repository, [...changed, ...filesInspected]),
    ...similarityTags(repository, subject),
    ...historyTags(repository, subject.outline),
    ...(isFullReview(etrace) ? precedentTags(repository, subject.outline, reviewer) : []),
  ];
}
