import { InputError, messageOf, type RunDetail } from "@revtrace/core";
import {
  type Applied,
  applyPlan,
  type CommentOptions,
  type ForgeClient,
  type PlanInput,
  type Posted,
  planComments,
  readPosted,
  type SigningOptions,
} from "@revtrace/forge";
import { EXIT } from "../exit-code.ts";
import { say, warn } from "../stderr.ts";
import { counted } from "../wording.ts";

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

export function demandToken(client: ForgeClient): void {
  if (client.hasToken) return;
  throw new InputError(
    "--post needs a token that may write to pull requests. Set GITHUB_TOKEN or GH_TOKEN.",
  );
}

/** What earlier runs posted, or why that is unknown. A review is worth having either way. */
export function readEarlier(
  client: ForgeClient,
  pullRequest: PlanInput["pullRequest"],
  { secret }: PostingOptions,
): Promise<Posted | string> {
  return readPosted(client, pullRequest, { secret }).catch(
    (error: unknown) =>
      `The pull request's comments could not be read, so earlier findings were not followed up. ${messageOf(error)}`,
  );
}

/** It never rejects, so that nothing about posting can cost the report. */
export function poster(
  client: ForgeClient,
  pullRequest: PlanInput["pullRequest"],
  posted: Posted | string,
  { secret, ...options }: PostingOptions,
): Post {
  return async ({ report, diff }) => {
    if (typeof posted === "string") {
      return notPosted("failed", "Nothing was posted, since it might repeat unread comments.");
    }
    try {
      const plan = planComments({ report, files: diff, pullRequest, posted, options });
      return await applyPlan(client, plan, { secret });
    } catch (error) {
      return notPosted("failed", `Posting failed: ${messageOf(error)}`);
    }
  };
}

/** Posts for the command line: says how it went, and keeps a failure from exiting 0. */
export async function postAndTell(post: Post, detail: RunDetail, retry: string): Promise<void> {
  const { outcome, summaryUrl, written, warnings } = await post(detail);
  for (const warning of warnings) warn(warning);
  if (outcome === "posted") {
    say(`Posted the summary and ${counted(written.comments, "new inline comment")}: ${summaryUrl}`);
    return;
  }
  const canRetry = outcome === "failed" && detail.report.artifactPath !== null;
  say(`error: The review was not posted.${canRetry ? ` To post it: ${retry}` : ""}`);
  process.exitCode ||= EXIT.incomplete;
}
