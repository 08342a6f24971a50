import type { ReviewState } from "@revtrace/core";
import { patchDigestOf } from "@revtrace/etrace-cache";
import { memoized } from "../shared/memoized.ts";

export const hashPatch = memoized(patchDigestOf);

export type GetPatchDigest = (path: string) => string;

/** By path, the digest of each patch apart from its line numbers, and before any masking. */
export function indexPatchDigests(
  state: Pick<ReviewState, "files" | "unmaskedDigests">,
): GetPatchDigest {
  const digests = new Map(state.unmaskedDigests.map(({ path, digest }) => [path, digest]));
  const files = new Map(state.files.map((file) => [file.path, file]));
  return (path) => {
    const file = files.get(path);
    return digests.get(path) ?? (file ? hashPatch(file) : "");
  };
}
