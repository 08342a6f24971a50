import { DiffTooLargeError, InputError } from "@revtrace/core";
import {
  type ChangeRef,
  type CompletedDiff,
  completeFromGit,
  completeFromTrees,
  type ForgeDiff,
  type PullRequest,
  type Push,
} from "@revtrace/forge";
import { findForgeKind, parseChangeUrl } from "@revtrace/forge/internal";
import type { ChangeInput } from "@revtrace/stages";
import { matchPaths } from "@revtrace/stages/internal";
import type { ReadOptions, Repository } from "@revtrace/workspace";
import type { Change, LoadIgnore } from "../change/change.ts";
import { type Context, findStateFolder } from "../context.ts";
import type { ChangeSource } from "../review/options.ts";
import { parseHostedName } from "../stores/scope.ts";
import { workspaceAtTip } from "./api-workspace.ts";
import {
  allowChecks,
  type Commits,
  type ForgeAccess,
  openCommits,
  openWorkspace,
} from "./commits.ts";
import {
  createPoster,
  demandToken,
  type Post,
  type PostingOptions,
  readEarlier,
} from "./posting.ts";
import type { ForgeSource } from "./source.ts";

interface OpenOptions {
  loadIgnore: LoadIgnore;
  signal?: AbortSignal | undefined;
  runChecks?: boolean | undefined;
  post?: boolean | undefined;
  posting?: PostingOptions | undefined;
}

/** A change on a forge, ready for review. Dispose of it when the review is over. */
export interface ForgeChange extends Disposable {
  change: Change;
  source: ForgeSource;
  /** The cache's name for the repository: the same as in a clone of it. */
  scope: string | undefined;
  pullRequest?: PullRequest;
  /** Only when asked for. */
  post?: Post | undefined;
}

/** Reads a pull request or a push. `clone` is used where it has the commits. */
export async function openOnForge(
  context: Context,
  source: Extract<ChangeSource, { kind: "pullRequest" | "push" }>,
  clone: Repository | undefined,
  options: OpenOptions,
): Promise<ForgeChange> {
  const { env, say, hurried } = context;
  const { signal } = options;
  const connection = { env, signal, hurried, onWait: say };
  const place = { clone, stateFolder: findStateFolder(context, clone), signal };
  if (source.kind === "push") {
    const forge = findForgeKind(source.forge).connect(connection);
    return openPush(source.push, { ...place, forge }, options);
  }
  const { pullRequest: named, post, posting } = source;
  const isUrl = typeof named === "string";
  const { kind, ref } = isUrl
    ? parseChangeUrl(named, env)
    : { kind: findForgeKind(source.forge), ref: named };
  const forge = kind.connect(connection);
  if (isUrl) {
    if (post) demandToken(forge);
    say(`Reading ${ref.owner}/${ref.repo}#${ref.number} from ${forge.host.webUrl}.`);
  }
  return openPullRequest(ref, { ...place, forge }, { ...options, post, posting });
}

async function openPullRequest(
  ref: ChangeRef,
  access: ForgeAccess,
  options: OpenOptions,
): Promise<ForgeChange> {
  const { post, posting = {} } = options;
  const { forge } = access;
  const { pullRequest, diff } = await forge.readChange(ref);
  const { owner, repo, number, title, description, baseSha, mergeBaseSha, headSha } = pullRequest;
  const posted = await readEarlier(forge, pullRequest, posting);
  const known = typeof posted === "string" ? undefined : posted;
  const source: ForgeSource = {
    kind: forge.kind.id,
    apiUrl: forge.host.apiUrl,
    owner,
    repo,
    number,
    revisions: { base: mergeBaseSha ?? baseSha, head: headSha },
    fork: pullRequest.fork,
    // Posting options hold a secret and are not stored, so a resumed run could not honour them.
    postAsOf: post && !options.posting ? (known?.readAt ?? Date.now()) : null,
  };
  const unchecked = mergeBaseSha === null;
  const unknown = typeof posted === "string" ? [posted] : [];
  const warnings = [
    ...(known?.warnings ?? []),
    ...(post ? [] : unknown),
    ...(unchecked
      ? [`${forge.kind.name} named no merge base, so its diff was not checked against the commits.`]
      : []),
  ];
  const input = {
    title,
    description,
    warnings,
    // Where reviews are posted, an earlier finding may still be open.
    gaps: post ? unknown : [],
    earlier: known?.open,
    dismissals: known?.dismissals,
  };
  const label = `${owner}/${repo}#${number} at ${headSha.slice(0, 7)}`;
  // An author picks the merge base by where they branch, and would pick the config with it.
  const isBehind = source.revisions.base !== baseSha;
  const configFrom = isBehind ? await workspaceAtTip(forge, source, baseSha) : undefined;
  return {
    ...(await openChange({ source, diff, unchecked, label, input, configFrom }, access, options)),
    pullRequest,
    post: post ? createPoster(forge, pullRequest, posted, posting) : undefined,
  };
}

async function openPush(
  push: Push,
  access: ForgeAccess,
  options: OpenOptions,
): Promise<ForgeChange> {
  const { owner, repo, after } = push;
  const { base, diff, warnings } = await access.forge.readPush(push);
  const source: ForgeSource = {
    kind: access.forge.kind.id,
    apiUrl: access.forge.host.apiUrl,
    owner,
    repo,
    number: null,
    revisions: { base, head: after },
    postAsOf: null,
  };
  const label = `${owner}/${repo} ${base.slice(0, 7)}..${after.slice(0, 7)}`;
  return openChange({ source, diff, label, input: { warnings } }, access, options);
}

/** A change as the forge shows it, before it is checked against the commits. */
interface Shown {
  source: ForgeSource;
  diff: ForgeDiff;
  /** The diff may not start at the source's base, so the commits can't vouch for it. */
  unchecked?: boolean;
  label: string;
  configFrom?: Change["configFrom"];
  input: Omit<ChangeInput, "diff"> & { warnings: string[] };
}

async function openChange(
  { source, diff, unchecked, label, input, configFrom }: Shown,
  access: ForgeAccess,
  { runChecks, loadIgnore }: OpenOptions,
): Promise<ForgeChange> {
  const { forge, clone } = access;
  const checksFor = runChecks ? await allowChecks(clone, source) : undefined;
  const commits = await openCommits(source, access);
  try {
    const changed = [...new Set(diff.files.map(({ path }) => path))];
    const warnings = input.warnings.concat("warning" in commits ? commits.warning : []);
    const completed = unchecked
      ? completeFromTrees(diff, { base: null, head: null })
      : await completeDiff(diff, commits, source, {
          loadIgnored: async (base) => matchPaths(await loadIgnore(configFrom ?? base)),
        });
    return {
      change: {
        input: { ...input, ...completed, warnings },
        label,
        untrackedFiles: 0,
        source: null,
        workspace: openWorkspace(commits, source, forge, changed),
        configFrom,
        checksWith: checksFor?.(commits),
      },
      source,
      scope: parseHostedName(forge.gitRemote(source).url),
      [Symbol.dispose]: commits[Symbol.dispose],
    };
  } catch (error) {
    commits[Symbol.dispose]();
    if (!(error instanceof DiffTooLargeError)) throw error;
    throw new InputError(
      `${label} is too large to review at once. In a clone, pass parts of it: git diff ${source.revisions.base} ${source.revisions.head} -- PATH | revtrace --diff -`,
    );
  }
}

async function completeDiff(
  shown: ForgeDiff,
  commits: Commits,
  { revisions }: ForgeSource,
  options: ReadOptions,
): Promise<CompletedDiff> {
  return "repository" in commits
    ? completeFromGit(shown, await commits.repository.diffAt(revisions, options))
    : completeFromTrees(shown, commits.trees);
}
