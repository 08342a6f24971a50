import { InputError, type RunDetail } from "@revtrace/core";
import { errorMessage, ifAvailable, phrase, setting } from "@revtrace/core/internal";
import {
  type Applied,
  type CommentOptions,
  type PlanInput,
  type Posted,
  planComments,
  type SigningOptions,
} from "@revtrace/forge";
import { type Forge, github } from "@revtrace/forge/internal";
import { readSecret } from "../stores/cache.ts";

export type PostingOptions = CommentOptions & SigningOptions;
export type Post = (detail: RunDetail) => Promise<Applied>;

const NOTHING_WRITTEN = { comments: 0, resolved: 0, marked: 0 };

export const notPosted = (outcome: Applied["outcome"], why: string): Applied => ({
  outcome,
  readOnly: false,
  summaryUrl: null,
  written: NOTHING_WRITTEN,
  warnings: [why],
});

export function demandToken(forge: Forge): void {
  if (forge.hasToken) return;
  const token = ifAvailable(setting.forgeToken, forge.kind.tokenVariables.join(" or "));
  throw new InputError(
    phrase`${setting.post} needs a token that may write to ${forge.kind.dialect.noun}s.`,
    {
      remedy: phrase`Set ${token}.`,
    },
  );
}

/**
 * Every job on a host may comment as the same account, so markers are signed where there is a secret.
 * On GitHub only a caller's own secret counts, since comments that the CLI left there have no signature.
 */
export function findSigning(env: NodeJS.ProcessEnv, { kind }: Forge): SigningOptions {
  return kind === github ? {} : { secret: readSecret(env) };
}

/** What earlier runs posted, or why that is unknown. A review is worth having either way. */
export function readEarlier(
  forge: Forge,
  pullRequest: PlanInput["pullRequest"],
  { secret }: PostingOptions = {},
): Promise<Posted | string> {
  return forge
    .readPosted(pullRequest, { secret })
    .catch(
      (error: unknown) =>
        `The ${forge.kind.dialect.noun}'s comments could not be read, so earlier findings were not followed up. ${errorMessage(error)}`,
    );
}

/** It never rejects, so that nothing about posting can cost the report. */
export function createPoster(
  forge: Forge,
  pullRequest: PlanInput["pullRequest"],
  posted: Posted | string,
  { secret, ...options }: PostingOptions = {},
): Post {
  return async ({ report, diff }) => {
    if (typeof posted === "string") {
      return notPosted("failed", "Nothing was posted, since it might repeat unread comments.");
    }
    try {
      const { dialect } = forge.kind;
      const plan = planComments({ report, files: diff, pullRequest, posted, options, dialect });
      return await forge.apply(plan, { secret });
    } catch (error) {
      return notPosted("failed", `Posting failed: ${errorMessage(error)}`);
    }
  };
}
