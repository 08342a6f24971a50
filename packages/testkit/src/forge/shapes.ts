import type { ForgeThread } from "./anchors.ts";
import { type ChangedFile, commitsBetween, listChangedFiles } from "./history.ts";
import {
  DEFAULT_BRANCH,
  type Forge,
  type ForgeComment,
  type ForgeReview,
  headRepositoryName,
  isBot,
  type Pull,
} from "./state.ts";

export type Json = Record<string, unknown>;

export const pullUrl = (forge: Forge, pull: Pull): string =>
  `${forge.serverUrl}/${forge.fullName}/pull/${pull.number}`;

export function userJson(login: string): Json {
  return { login, type: isBot(login) ? "Bot" : "User" };
}

export function repositoryJson(forge: Forge, fullName = forge.fullName): Json {
  return {
    name: forge.name,
    full_name: fullName,
    owner: userJson(fullName.slice(0, fullName.indexOf("/"))),
    private: !forge.isPublic,
    default_branch: DEFAULT_BRANCH,
  };
}

/** A pull request as lists give it, without its counts. */
export function listedPullJson(forge: Forge, pull: Pull): Json {
  const headRepository = repositoryJson(forge, headRepositoryName(forge, pull));
  return {
    number: pull.number,
    html_url: pullUrl(forge, pull),
    state: pull.state,
    merged_at: pull.landed ? "2026-01-01T00:00:00Z" : null,
    merge_commit_sha: pull.landed?.at(-1) ?? pull.mergeSha,
    draft: pull.draft,
    title: pull.title,
    body: pull.body,
    user: userJson(pull.author),
    labels: pull.labels.map((name) => ({ name })),
    head: { ref: pull.head, sha: pull.headSha, repo: headRepository },
    base: { ref: pull.base, sha: pull.baseSha, repo: repositoryJson(forge) },
  };
}

export function pullJson(forge: Forge, pull: Pull): Json {
  return {
    ...listedPullJson(forge, pull),
    commits: commitsBetween(forge, pull.baseSha, pull.headSha).length,
    changed_files: listChangedFiles(forge, pull).length,
  };
}

export function fileJson(forge: Forge, file: ChangedFile): Json {
  const changes = file.additions + file.deletions;
  const isCounted = changes <= forge.limits.countedLines;
  const hasPatch = isCounted && changes > 0 && changes <= forge.limits.patchLines;
  return {
    sha: file.sha,
    filename: file.path,
    previous_filename: file.previousPath ?? undefined,
    status: file.status,
    additions: isCounted ? file.additions : 0,
    deletions: isCounted ? file.deletions : 0,
    changes: isCounted ? changes : 0,
    patch: hasPatch ? file.patch : undefined,
  };
}

/** The start of the node id, and of the anchor on the pull request's page, for each kind. */
const WRITINGS = { IC: "issuecomment-", PRR: "pullrequestreview-", PRRC: "discussion_r" };

export function writingJson(
  forge: Forge,
  pull: Pull,
  kind: keyof typeof WRITINGS,
  { id, body, author }: ForgeComment,
): Json {
  const html_url = `${pullUrl(forge, pull)}#${WRITINGS[kind]}${id}`;
  return { id, node_id: `${kind}_${id}`, html_url, body, user: userJson(author) };
}

export function reviewJson(forge: Forge, pull: Pull, review: ForgeReview): Json {
  const { state, commitId } = review;
  return { ...writingJson(forge, pull, "PRR", review), state, commit_id: commitId };
}

export function reviewCommentJson(
  forge: Forge,
  pull: Pull,
  thread: ForgeThread,
  comment: ForgeComment,
): Json {
  const [first] = thread.comments;
  return {
    ...writingJson(forge, pull, "PRRC", comment),
    reactions: {
      "-1": comment.reactions.filter(({ content }) => content === "THUMBS_DOWN").length,
    },
    in_reply_to_id: first === comment ? undefined : first?.id,
    path: thread.path,
    side: thread.side,
    line: thread.line,
    original_line: thread.originalLine,
    start_line: thread.startLine,
  };
}
