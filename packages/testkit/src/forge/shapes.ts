import { crc32 } from "node:zlib";
import type { ForgeThread } from "./anchors.ts";
import { type ChangedFile, commitsBetween, listChangedFiles } from "./history.ts";
import {
  DEFAULT_BRANCH,
  type Forge,
  type ForgeComment,
  type ForgeReview,
  headRepositoryName,
  isBot,
  listReviewComments,
  type Pull,
  type Thread,
} from "./state.ts";

export type Json = Record<string, unknown>;

export const toNumericId = (name: string): number => crc32(name) >>> 1;
export const pullUrl = (forge: Forge, pull: Pull): string =>
  `${forge.serverUrl}/${forge.fullName}/pull/${pull.number}`;
export const toApiUrl = (forge: Forge, path: string): string =>
  `${forge.apiUrl}/repos/${forge.fullName}/${path}`;

export function getAssociation(forge: Forge, login: string): string {
  if (login === forge.owner) return "OWNER";
  return Object.hasOwn(forge.collaborators, login) ? "COLLABORATOR" : "NONE";
}

export function userJson(forge: Forge, login: string): Json {
  return {
    login,
    id: toNumericId(login),
    node_id: `U_${toNumericId(login)}`,
    type: isBot(login) ? "Bot" : "User",
    site_admin: false,
    url: `${forge.apiUrl}/users/${encodeURIComponent(login)}`,
    html_url: `${forge.serverUrl}/${encodeURIComponent(login)}`,
  };
}

export function repositoryJson(forge: Forge, fullName = forge.fullName): Json {
  return {
    id: toNumericId(fullName),
    node_id: `R_${toNumericId(fullName)}`,
    name: forge.name,
    full_name: fullName,
    owner: userJson(forge, fullName.slice(0, fullName.indexOf("/"))),
    private: !forge.isPublic,
    fork: fullName !== forge.fullName,
    default_branch: DEFAULT_BRANCH,
    url: `${forge.apiUrl}/repos/${fullName}`,
    html_url: `${forge.serverUrl}/${fullName}`,
    clone_url: `${forge.serverUrl}/${fullName}.git`,
  };
}

export function labelJson(name: string): Json {
  return {
    id: toNumericId(name),
    node_id: `LA_${toNumericId(name)}`,
    name,
    color: "ededed",
    default: false,
  };
}

/** A pull request as lists give it, without its counts. */
export function listedPullJson(forge: Forge, pull: Pull): Json {
  const end = (fullName: string, ref: string, sha: string): Json => {
    const owner = fullName.slice(0, fullName.indexOf("/"));
    const repo = repositoryJson(forge, fullName);
    return { label: `${owner}:${ref}`, ref, sha, user: userJson(forge, owner), repo };
  };
  return {
    id: toNumericId(`pull ${pull.number}`),
    node_id: `PR_${pull.number}`,
    number: pull.number,
    url: toApiUrl(forge, `pulls/${pull.number}`),
    html_url: pullUrl(forge, pull),
    state: pull.state,
    locked: false,
    draft: pull.draft,
    title: pull.title,
    body: pull.body,
    user: userJson(forge, pull.author),
    author_association: getAssociation(forge, pull.author),
    labels: pull.labels.map(labelJson),
    created_at: pull.createdAt,
    updated_at: pull.createdAt,
    merged_at: null,
    merge_commit_sha: pull.mergeSha,
    head: end(headRepositoryName(forge, pull), pull.head, pull.headSha),
    base: end(forge.fullName, pull.base, pull.baseSha),
  };
}

export function pullJson(forge: Forge, pull: Pull): Json {
  const files = listChangedFiles(forge, pull);
  return {
    ...listedPullJson(forge, pull),
    merged: false,
    mergeable: pull.mergeSha !== null,
    comments: pull.comments.length,
    review_comments: listReviewComments(pull).length,
    commits: commitsBetween(forge, pull.baseSha, pull.headSha).length,
    additions: files.reduce((sum, file) => sum + file.additions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
    changed_files: files.length,
  };
}

export function fileJson(forge: Forge, file: ChangedFile, head: string): Json {
  const changes = file.additions + file.deletions;
  const isCounted = changes <= forge.limits.countedLines;
  const hasPatch = isCounted && changes > 0 && changes <= forge.limits.patchLines;
  const path = encodeURIComponent(file.path);
  return {
    sha: file.sha,
    filename: file.path,
    previous_filename: file.previousPath ?? undefined,
    status: file.status,
    additions: isCounted ? file.additions : 0,
    deletions: isCounted ? file.deletions : 0,
    changes: isCounted ? changes : 0,
    blob_url: `${forge.serverUrl}/${forge.fullName}/blob/${head}/${path}`,
    raw_url: `${forge.serverUrl}/${forge.fullName}/raw/${head}/${path}`,
    contents_url: toApiUrl(forge, `contents/${path}?ref=${head}`),
    patch: hasPatch ? file.patch : undefined,
  };
}

function writingJson(forge: Forge, { id, body, author }: ForgeComment): Json {
  const user = userJson(forge, author);
  return { id, body, user, author_association: getAssociation(forge, author) };
}

export function issueCommentJson(forge: Forge, pull: Pull, comment: ForgeComment): Json {
  return {
    ...writingJson(forge, comment),
    node_id: `IC_${comment.id}`,
    url: toApiUrl(forge, `issues/comments/${comment.id}`),
    html_url: `${pullUrl(forge, pull)}#issuecomment-${comment.id}`,
    issue_url: toApiUrl(forge, `issues/${pull.number}`),
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
  };
}

export function reviewJson(forge: Forge, pull: Pull, review: ForgeReview): Json {
  return {
    ...writingJson(forge, review),
    node_id: `PRR_${review.id}`,
    html_url: `${pullUrl(forge, pull)}#pullrequestreview-${review.id}`,
    pull_request_url: toApiUrl(forge, `pulls/${pull.number}`),
    state: review.state,
    commit_id: review.commitId,
    submitted_at: review.state === "PENDING" ? undefined : review.createdAt,
  };
}

export function reviewCommentJson(
  forge: Forge,
  pull: Pull,
  thread: ForgeThread,
  comment: Thread["comments"][number],
): Json {
  const [first] = thread.comments;
  return {
    ...writingJson(forge, comment),
    node_id: `PRRC_${comment.id}`,
    url: toApiUrl(forge, `pulls/comments/${comment.id}`),
    html_url: `${pullUrl(forge, pull)}#discussion_r${comment.id}`,
    pull_request_url: toApiUrl(forge, `pulls/${pull.number}`),
    pull_request_review_id: comment.reviewId,
    reactions: {
      total_count: comment.reactions.length,
      "-1": comment.reactions.filter(({ content }) => content === "THUMBS_DOWN").length,
    },
    in_reply_to_id: first === comment ? undefined : first?.id,
    path: thread.path,
    diff_hunk: thread.diffHunk,
    commit_id: thread.isOutdated ? thread.commitId : pull.headSha,
    original_commit_id: thread.commitId,
    subject_type: thread.originalLine === null ? "file" : "line",
    side: thread.side,
    line: thread.line,
    original_line: thread.originalLine,
    start_side: thread.startSide,
    start_line: thread.startLine,
    original_start_line: thread.originalStartLine,
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
  };
}
