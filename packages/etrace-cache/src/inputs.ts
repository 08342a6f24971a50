import { posix } from "node:path";
import { InputError } from "@revtrace/core";
import { z } from "zod";
import { ETrace, type Tier } from "./etrace.ts";
import type { ChangeSummary } from "./features.ts";
import { buildOutline } from "./gate/outline.ts";
import { createMask, listSecretValues, type Mask, maskName } from "./masking.ts";
import { type Review, toStoredReview } from "./review.ts";
import { type PRSignature, readChange } from "./signature.ts";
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
  /** Other text that the reviewer saw. It is not stored, but its secrets are masked if quoted. */
  sources?: readonly string[] | undefined;
  /** The fingerprint of the model, prompts and config. */
  reviewer?: string | undefined;
  /**
   * The hint that the review was made with; one from `skeleton` or `adapt` grounds no other. By
   * default, the tier that this store's `recall` last gave the change.
   */
  tier?: Tier | undefined;
}

const MAX_PROSE_LENGTH = 2000;

/** The change, masked, and the mask that knows its secrets and those of the `sources`. */
export function summarizeChange(
  change: Change,
  sources: readonly string[] = [],
): ChangeSummary & { mask: Mask } {
  const { files, secrets } = readChange(change.prSignature);
  const [title, description] = [change.title ?? "", change.description ?? ""];
  const prose = [title, description, ...sources];
  const mask = createMask([...secrets, ...prose.flatMap((text) => listSecretValues(text))]);
  return {
    outline: buildOutline(files),
    title: clip(mask(title), MAX_PROSE_LENGTH),
    description: clip(mask(description), MAX_PROSE_LENGTH),
    mask,
  };
}

export function toETrace(change: ReviewedChange): ETrace {
  const { outline, title, description, mask } = summarizeChange(change, change.sources);
  if (outline.files.length === 0)
    throw new InputError("The change is empty: nothing was reviewed.");
  const parsed = ETrace.safeParse({
    repository: maskName(change.repository ?? ""),
    reviewer: change.reviewer ? maskName(change.reviewer) : null,
    tier: change.tier ?? "miss",
    title,
    description,
    files: outline.files,
    review: toStoredReview(change.review, mask),
    filesInspected: change.filesInspected ?? [],
    storedAt: Date.now(),
  });
  if (!parsed.success) {
    throw new InputError(`The review can't be stored.\n${z.prettifyError(parsed.error)}`);
  }
  const paths = parsed.data.filesInspected.map((path) => posix.normalize(mask(path)));
  return { ...parsed.data, filesInspected: [...new Set(paths)] };
}
