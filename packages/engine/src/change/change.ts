import type { CheckRunner, Workspace } from "@revtrace/core";
import type { ChangeInput } from "@revtrace/stages";
import { ChangeSelection, Revisions } from "@revtrace/workspace";
import { z } from "zod";
import type { CheckSettings } from "../settings/settings.ts";

/** Where a local change came from. It is stored with the run. */
export const RepositorySource = z.object({
  root: z.string(),
  selection: ChangeSelection,
  revisions: Revisions,
  /** Tells a resumed run whether the change has moved. */
  diffDigest: z.string(),
});
export type RepositorySource = z.infer<typeof RepositorySource>;

/** What a review can reach of the repository around its change. */
export interface RepositoryAccess {
  workspace: Workspace | undefined;
  checksWith?: (settings: CheckSettings) => CheckRunner;
}

export interface Change extends RepositoryAccess {
  input: ChangeInput;
  /** Set when the config comes from a newer commit than the change's own base. */
  configFrom?: Workspace | undefined;
  /** What is reviewed, in words. */
  label: string;
  untrackedFiles: number;
  source: RepositorySource | null;
}

/** The config's `ignore` patterns. A reader asks for them only when a diff is too large. */
export type LoadIgnore = (base: Workspace | undefined) => Promise<readonly string[]>;
