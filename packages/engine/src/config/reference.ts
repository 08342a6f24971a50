import { posix } from "node:path";

/** A config that another extends. With no `pin`, it lies beside the one that names it. */
export interface Reference {
  path: string;
  pin?: Pin | undefined;
}

/** A commit of a repository. Only a full id will do, since a branch or a tag can be moved. */
export interface Pin {
  owner: string;
  repo: string;
  commit: string;
}

const NAME = String.raw`(?!\.\.?(?:[/:@]|$))[\w.-]+`;
const FILE = String.raw`[^\s:@\\]+\.ya?ml`;
const COMMIT = String.raw`@(?<commit>[\da-f]{40}|[\da-f]{64})$`;
const BESIDE = new RegExp(String.raw`^\.\.?/${FILE}$`);
const PINNED = [
  `^(?<owner>${NAME})/(?<repo>${NAME})/(?<path>${FILE})${COMMIT}`,
  // Groups nest on GitLab, so there only a colon tells where the project's name ends.
  `^(?<owner>${NAME}(?:/${NAME})*)/(?<repo>${NAME})(?::(?<path>${FILE}))?${COMMIT}`,
].map((form) => new RegExp(form));

export const REFERENCE_ADVICE =
  "Give OWNER/REPO@COMMIT or OWNER/REPO:FILE.yaml@COMMIT, with the commit's full id, which `git rev-parse HEAD` prints there. A branch or a tag could be moved";

export function parseReference(text: string): Reference | undefined {
  if (BESIDE.test(text)) return { path: text };
  const found = PINNED.map((form) => form.exec(text)?.groups).find(Boolean);
  const { owner, repo, commit, path = "revtrace.yaml" } = found ?? {};
  if (!owner || !repo || !commit || leavesRepository(path)) return undefined;
  return { path: posix.normalize(path), pin: { owner, repo, commit } };
}

export function leavesRepository(path: string): boolean {
  return /^(?:\.\.)?\//.test(posix.normalize(path));
}

export function formatReference({ path, pin }: Reference): string {
  return pin ? `${pin.owner}/${pin.repo}:${path}@${pin.commit}` : path;
}
