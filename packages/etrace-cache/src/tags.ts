import { posix } from "node:path";
import { type ETrace, isFullReview } from "./etrace.ts";
import { bandsOf, type Subject, termsOf } from "./features.ts";
import { pinsOf, placeOf } from "./gate/hazards.ts";
import type { Outline } from "./gate/outline.ts";
import { hashOf } from "./hash.ts";

/** Tags are the cache's index. Every one is scoped by repository. */
type Facet =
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
  | "bump"; // a full review of bumps alone, this one among them

/** Enough to find a large change's likes; its bands stand for the rest. */
const MAX_TOUCHED_PATHS = 8;

export function tag(repository: string, facet: Facet, value = ""): string {
  return hashOf(repository, facet, value).slice(0, 12);
}

export function pathTag(repository: string, path: string): string {
  return tag(repository, "path", posix.normalize(path));
}

export function scopeTags(repository: string, paths: readonly string[]): string[] {
  return [tag(repository, "all"), ...paths.map((path) => pathTag(repository, path))];
}

/** Lead to the changes that may be similar. */
export function similarityTags(repository: string, subject: Subject): string[] {
  const touched = subject.outline.files.slice(0, MAX_TOUCHED_PATHS);
  return [
    tag(repository, "recent"),
    ...bandsOf(termsOf(subject)).map((band) => tag(repository, "band", band)),
    ...touched.map(({ path }) => tag(repository, "touches", path)),
  ];
}

/** Lead to the changes that can rule a skeleton out. */
export function historyTags(repository: string, outline: Outline): string[] {
  return [
    ...outline.files.map(({ digest }) => tag(repository, "patch", digest)),
    ...pinsOf(outline).map((pin) => tag(repository, "pin", placeOf(pin))),
  ];
}

/** Lead to the reviews that a skeleton could rest on, however many hinted ones came since. */
export function precedentTags(
  repository: string,
  outline: Outline,
  reviewer: string | null,
): string[] {
  const bumps = outline.bumpsOnly ? outline.bumps : [];
  const digests = outline.files.map(({ digest }) => digest);
  const shapes = outline.rows.map(({ shape }) => shape);
  return [
    tag(repository, "change", hashOf(reviewer, digests)),
    tag(repository, "shape", hashOf(reviewer, shapes)),
    ...bumps.map(({ place }) => tag(repository, "bump", hashOf(reviewer, place))),
  ];
}

export function etraceTags(etrace: ETrace, subject: Subject): string[] {
  const { repository, files, filesInspected, reviewer } = etrace;
  const changed = files.flatMap(({ path, previousPath }) => [path, previousPath ?? path]);
  return [
    ...scopeTags(repository, [...changed, ...filesInspected]),
    ...similarityTags(repository, subject),
    ...historyTags(repository, subject.outline),
    ...(isFullReview(etrace) ? precedentTags(repository, subject.outline, reviewer) : []),
  ];
}
