import { type ForgeThread, listThreads } from "./anchors.ts";
import { type ForgeEvent, type PullEventName, type PullEventOptions, pullEvent } from "./events.ts";
import { followBranches } from "./history.ts";
import { enqueuePull, type MergeMethod, mergePull } from "./merging.ts";
import { found } from "./refusal.ts";
import { addReply, addReview } from "./reviews.ts";
import { pullUrl } from "./shapes.ts";
import {
  DEFAULT_BRANCH,
  type Forge,
  type ForgeComment,
  type ForgeReview,
  listReviewComments,
  newComment,
  type Pull,
  type ReactionContent,
  type Thread,
} from "./state.ts";

type Editable = Partial<Pick<Pull, "title" | "body" | "draft" | "labels" | "state">>;

export interface PullRequestOptions extends Editable {
  /** A branch of the repository. With `fork`, the forge shows it only as the author's. */
  head: string;
  base?: string;
  author?: string;
  fork?: boolean;
}

/** Reads a pull request as it stands, and acts on it as people do. */
export interface ForgePullRequest {
  readonly number: number;
  readonly url: string;
  readonly headSha: string;
  readonly comments: ForgeComment[];
  readonly reviews: ForgeReview[];
  /** Their lines follow pushes. */
  readonly threads: ForgeThread[];
  edit(changes: Editable): void;
  comment(author: string, body: string): ForgeComment;
  startThread(author: string, comment: { path: string; line: number; body: string }): void;
  /** Leaves a review of theirs in draft, so that they can post no other. */
  startDraft(author: string): void;
  reply(threadId: string, author: string, body: string): void;
  react(commentId: number, login: string, content: ReactionContent): void;
  unreact(commentId: number, login: string): void;
  /** Null reopens the thread. */
  resolve(threadId: string, login: string | null, reason?: string): void;
  /** Moves its base, and closes it. */
  merge(method?: MergeMethod): void;
  /** Puts it last in its base's merge queue, and gives the `merge_group` event. */
  enqueue(method?: MergeMethod): ForgeEvent;
  event(name?: PullEventName, options?: PullEventOptions): ForgeEvent;
}

export function openPullRequest(forge: Forge, options: PullRequestOptions): ForgePullRequest {
  const pull: Pull = {
    number: forge.pulls.length + 1,
    title: `Merge ${options.head}`,
    body: null,
    author: "contributor",
    base: DEFAULT_BRANCH,
    draft: false,
    fork: false,
    labels: [],
    state: "open",
    ...options,
    headSha: "",
    previousHeadSha: null,
    baseSha: "",
    mergeSha: null,
    comments: [],
    reviews: [],
    drafting: [],
    threads: [],
  };
  // Fails with git's own message if either branch is missing.
  forge.repository.git(
    "show-ref",
    "--verify",
    `refs/heads/${pull.head}`,
    `refs/heads/${pull.base}`,
  );
  forge.pulls.push(pull);
  const current = (): Pull => {
    followBranches(forge);
    return pull;
  };
  const findThread = (id: string): Thread => found(pull.threads.find((thread) => thread.id === id));
  const findComment = (id: number): ForgeComment =>
    found([...pull.comments, ...listReviewComments(pull)].find((comment) => comment.id === id));

  return {
    number: current().number,
    url: pullUrl(forge, pull),
    get headSha() {
      return current().headSha;
    },
    comments: pull.comments,
    reviews: pull.reviews,
    get threads() {
      return listThreads(forge, current());
    },
    edit: (changes) => void Object.assign(current(), changes),
    comment(author, body) {
      const comment = newComment(forge, author, body);
      pull.comments.push(comment);
      return comment;
    },
    startThread: (author, comment) =>
      void addReview(forge, current(), author, { state: "COMMENTED", comments: [comment] }),
    startDraft: (author) => void pull.drafting.push(author),
    reply: (id, author, body) => addReply(forge, current(), findThread(id), { author, body }),
    react: (id, login, content) => void findComment(id).reactions.push({ login, content }),
    unreact(id, login) {
      const comment = findComment(id);
      comment.reactions = comment.reactions.filter((reaction) => reaction.login !== login);
    },
    resolve: (id, resolvedBy, reason) =>
      void Object.assign(findThread(id), { resolvedBy, resolutionReason: reason ?? null }),
    merge: (method = "merge") => mergePull(forge, current(), method),
    enqueue: (method = "merge") => enqueuePull(forge, current(), method),
    event: (name = "pull_request", details) => pullEvent(forge, pull, name, details),
  };
}
