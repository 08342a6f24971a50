import { posix } from "node:path";
import { InputError } from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import { z } from "zod";
import { ETrace, type Tier } from "./etrace.ts";
import type { Subject } from "./features.ts";
import { outlineOf } from "./gate/outline.ts";
import { maskerFor, type Review, storedReviewOf } from "./review.ts";
import { filesOf, type PRSignature } from "./signature.ts";
import { clip } from "./text.ts";

export interface Change {
  prSignature: PRSignature;
  title?: string | undefined;
  description?: string | undefined;
  /** Any name for it. Nothing is shared between repositories. */
  repository?: string | undefined;
}

export interface ReviewedChange extends Change {
  review: Review;
  /** Invalidating one of these, or a changed file, removes the e-trace. */
  filesInspected?: readonly string[] | undefined;
  /** The fingerprint of the model, prompts and config. */
  reviewer?: string | undefined;
  /**
   * The hint that the review was made with; one from `skeleton` or `adapt` grounds no other. By
   * default, the tier that this store's `recall` last gave the change.
   */
  tier?: Tier | undefined;
}

const MAX_PROSE_LENGTH = 2000;

export function subjectOf(change: Change, mask: (text: string) => string = maskSecrets): Subject {
  return {
    outline: outlineOf(filesOf(change.prSignature)),
    title: clip(mask(change.title ?? ""), MAX_PROSE_LENGTH),
    description: clip(mask(change.description ?? ""), MAX_PROSE_LENGTH),
  };
}

export function etraceOf(change: ReviewedChange): ETrace {
  const mask = maskerFor(change.prSignature);
  const { outline, title, description } = subjectOf(change, mask);
  if (outline.files.length === 0)
    throw new InputError("The change is empty: nothing was reviewed.");
  const parsed = ETrace.safeParse({
    repository: change.repository ?? "",
    reviewer: change.reviewer ?? null,
    tier: change.tier ?? "miss",
    title,
    description,
    files: outline.files,
    review: storedReviewOf(change.review, mask),
    filesInspected: change.filesInspected ?? [],
    storedAt: Date.now(),
  });
  if (!parsed.success) {
    throw new InputError(`The review can't be stored.\n${z.prettifyError(parsed.error)}`);
  }
  const paths = parsed.data.filesInspected.map((path) => posix.normalize(mask(path)));
  return { ...parsed.data, filesInspected: [...new Set(paths)] };
}
