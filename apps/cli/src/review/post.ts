import type { FileDiff, RunDetail } from "@revtrace/core";
import type { ForgeClientOptions } from "@revtrace/forge";
import { parseChangeUrl } from "@revtrace/forge/internal";
import type { Repository } from "@revtrace/workspace";
import { EXIT } from "../exit-code.ts";
import type { RepositoryAccess } from "@revtrace/engine/internal";
import type { ReviewFlags, RunRequest } from "@revtrace/engine/internal";
import { type StateOptions, stateFolder } from "@revtrace/engine/internal";
import { say, warn } from "../stderr.ts";
import { counted } from "@revtrace/engine/internal";
import { type ForgeChange, openPullRequest } from "@revtrace/engine/internal";
import { demandToken, type Post } from "@revtrace/engine/internal";
import { reconnect, reopenChange, resumePosting } from "@revtrace/engine/internal";
import type { ForgeSource } from "@revtrace/engine/internal";

const CONNECTION: ForgeClientOptions = { env: process.env, onWait: say };

/** The change that `--pr` names. */
export async function openNamed(
  url: string,
  flags: ReviewFlags,
  clone: Repository | undefined,
): Promise<ForgeChange> {
  const { kind, ref } = parseChangeUrl(url, process.env);
  const forge = kind.connect(CONNECTION);
  if (flags.post) demandToken(forge);
  say(`Reading ${ref.owner}/${ref.repo}#${ref.number} from ${forge.host.webUrl}.`);
  return openPullRequest(ref, { forge, clone, stateFolder: stateFolder(flags, clone) }, flags);
}

export async function reopenOnForge(
  source: ForgeSource,
  { checks }: RunRequest,
  files: readonly FileDiff[],
  options: StateOptions,
  clone: Repository | undefined,
): Promise<RepositoryAccess & Disposable> {
  const forge = reconnect(source, CONNECTION);
  const access = { forge, clone, stateFolder: stateFolder(options, clone) };
  return reopenChange(source, files, access, { runChecks: Boolean(checks), onWarning: warn });
}

export const resumedPoster = (source: ForgeSource | undefined): Post | undefined =>
  resumePosting(source, CONNECTION);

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
