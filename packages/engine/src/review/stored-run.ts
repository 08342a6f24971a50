import type { Run } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import { z } from "zod";

/** What a fix's manifest has in place of a review's options: the id of that review. */
const FixRequest = z.object({ fixes: z.string() });
export type FixRequest = z.infer<typeof FixRequest>;

export function isFix({ manifest }: Run): boolean {
  return FixRequest.safeParse(manifest.request).success;
}

/** A fix's folder can be named by its path, where a review's is expected. */
export function refuseFix({ runId, manifest, path }: Run): void {
  const review = FixRequest.safeParse(manifest.request).data?.fixes;
  if (review === undefined) return;
  throw new InputError(
    `Run ${runId} is a fix, not a review. If it finished, its report is fix.json in ${path}; \`revtrace fix ${review}\` runs it again.`,
  );
}
