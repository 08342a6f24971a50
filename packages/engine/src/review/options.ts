import type { Readable } from "node:stream";
import type { Report, ReviewState, RunArtifacts, RunDetail } from "@revtrace/core";
import type { Relay } from "@revtrace/core/internal";
import type { PRReviewETraceStore } from "@revtrace/etrace-cache";
import type { ChangeRef, ForgeDiff, PullRequest, Push, SigningOptions } from "@revtrace/forge";
import type { MergeGroup } from "@revtrace/forge/internal";
import type { Connection, ModelChoice } from "@revtrace/models";
import type { ReviewOptions } from "@revtrace/stages";
import type { Observer } from "@revtrace/tracing";
import type { ChangeSelection } from "@revtrace/workspace";
import type { Post, PostingOptions } from "../pull-request/posting.ts";
import type { ResolvedSettings, SettingOptions } from "../settings/settings.ts";

/** What to review. `forge` is the id of a kind of host, and GitHub's by default. */
export type ChangeSource =
  /** By default, the work since the default branch. */
  | ({ kind: "repository" } & ChangeSelection)
  /** A file's path, or a stream. */
  | { kind: "diff"; diff: string | Readable }
  | {
      kind: "pullRequest";
      /** A URL names its own forge. */
      pullRequest: string | ChangeRef;
      forge?: string;
      /** For a caller that read it to decide on a review, so that what it saw is what is reviewed. */
      alreadyRead?: { pullRequest: PullRequest; diff: ForgeDiff };
      /** For a job whose result is shown on this commit: at any other head, the review is refused. */
      headSha?: string;
      /** Gives the outcome a `post` function. */
      post?: boolean | undefined;
      /** Its `secret` also decides which earlier comments are believed. */
      posting?: PostingOptions | undefined;
    }
  /** The thumbs-down of the pull requests that it merges count, in comments that `signing` vouches for. */
  | { kind: "push"; push: Push; forge?: string; signing?: SigningOptions | undefined }
  /** An entry of GitHub's merge queue, with those ahead of it. Their open findings count too. */
  | { kind: "mergeGroup"; group: MergeGroup; signing?: SigningOptions | undefined };

export interface RunOptions<State = ReviewState> {
  signal?: AbortSignal | undefined;
  /** They see each stage start and end, and have had every event when the call settles. */
  observers?: Observer<State>[] | undefined;
}

/** How the caller shows the result. The engine only stores it with the run, for `resume`. */
export interface Presentation {
  allowIncomplete?: boolean | undefined;
  format?: string | undefined;
  output?: string | undefined;
}

export interface EngineReviewOptions extends SettingOptions, RunOptions {
  /** The change's own, in place of a pull request's, or of a local change's commit messages. */
  title?: string | null | undefined;
  description?: string | null | undefined;
  /**
   * Reviews only these files, folders or patterns, named from `repo` or `cwd` as git takes them.
   * The change's other files are `skipped`.
   */
  paths?: readonly string[] | undefined;
  presentation?: Presentation;

  /** In place of the config and the options above, so that many changes are reviewed alike. */
  resolved?: ResolvedSettings;
  /** In place of the state folder's cache; the caller closes it. With `false`, there is none. */
  cache?: { store: PRReviewETraceStore; scope?: string } | false | undefined;
  /** With `false`, the findings that are open on the branch are neither followed up nor updated. */
  openFindings?: boolean;
  /** With `false`, only the base revision's dismissals count, and not the working tree's. */
  localDismissals?: boolean;
  /** With `false`, the run is not stored, so it can't be shown, resumed or fixed. */
  keepRun?: boolean;

  /** In place of the providers' clients. */
  connect?: (choice: ModelChoice) => Promise<Connection>;
  /** For a run that is not kept, whose model is the calling agent: the relay of a larger task. */
  relay?: Relay | undefined;
  /** For a run that is not kept: where the caller keeps its stages, to have their calls played back. */
  artifacts?: RunArtifacts | undefined;
  /** Hears at the end what the budget was charged, for a caller that has a larger one to keep. */
  onSpent?: ReviewOptions["onSpent"];
  /** Why no model may be used, and the cure. The review is then `partial`. */
  withoutModel?: string | undefined;
  /** Turns what would reject, but for an abort, into a failed report that can be posted. */
  errorsAsReport?: boolean;
}

export interface ReviewOutcome {
  report: Report;
  /** The report, with the diff and the stages' results that a renderer needs. */
  detail: RunDetail;
  presentation: Presentation;
  /** The pull request as it was read. A resumed review has none. */
  pullRequest?: PullRequest | undefined;
  /** Posts the review, and never rejects. It is there only if the source asked for it. */
  post?: (() => ReturnType<Post>) | undefined;
}
