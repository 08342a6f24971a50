import type { CheckRunner, Workspace } from "@revtrace/core";
import type { PullRequest } from "@revtrace/forge";
import type { ChangeInput } from "@revtrace/stages";
import { ChangeSelection, Revisions } from "@revtrace/workspace";
import { z } from "zod";
import type { ForgeAddress } from "../pull-request/address.ts";
import type { Post } from "../pull-request/posting.ts";
import type { CheckSettings } from "../settings/settings.ts";

/** Where a local change came from. It is stored with the run. */
export const LocalAddress = z.object({
  root: z.string(),
  selection: ChangeSelection,
  revisions: Revisions,
  /** Tells a resumed run whether the change has moved. */
  diffDigest: z.string(),
});
export type LocalAddress = z.infer<typeof LocalAddress>;

/** What a review can reach of the repository around its change. */
export interface RepositoryAccess {
  workspace?: Workspace | undefined;
  checksWith?: ((settings: CheckSettings) => CheckRunner) | undefined;
}

export interface Change extends RepositoryAccess {
  input: ChangeInput;
  /** Set when the config comes from a newer commit than the change's own base. */
  configFrom?: Workspace | undefined;
  /** What is reviewed, in words. */
  label: string;
  untrackedFiles?: number;
  /** Only for a change that was read from the caller's repository. */
  address?: LocalAddress;
  forge?: {
    address: ForgeAddress;
    /** The cache's name for the repository: the same as in a clone of it. */
    scope: string | undefined;
    pullRequest?: PullRequest | undefined;
    post?: Post | undefined;
  };
}

/** The config's `ignore` patterns. A reader asks for them only when a diff is too large. `forge` is its host's kind. */
export type LoadIgnore = (
  base: Workspace | undefined,
  forge?: string,
) => Promise<readonly string[]>;
