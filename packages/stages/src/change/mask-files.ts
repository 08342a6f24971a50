import type { FileDiff, Workspace } from "@revtrace/core";
import { maskChange } from "./mask.ts";
import { RunMasker } from "./mask-run.ts";

/** Masks a diff that is shown outside a review, with all that a review of it would know. */
export async function maskFiles(
  files: readonly FileDiff[],
  workspace: Workspace,
): Promise<FileDiff[]> {
  const masker = new RunMasker(workspace);
  await masker.learnChange(files, []);
  return maskChange(files, masker).files;
}
