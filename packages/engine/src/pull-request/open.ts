import { DiffTooLargeError, InputError } from "@revtrace/core";
import { matchPaths } from "@revtrace/core/internal";
import { completeFromTrees, type ForgeDiff, type Push } from "@revtrace/forge";
import {
  EMPTY_TREE,
  type Forge,
  type ForgeKind,
  findForgeKind,
  type GitHubForge,
  github,
  parseChangeUrl,
} from "@revtrace/forge/internal";
import type { ChangeInput } from "@revtrace/stages";
import type { Repository } from "@revtrace/workspace";
import type { Change, LoadIgnore } from "../change/change.ts";
import type { ChangeSource, EngineReviewOptions } from "../review/options.ts";
import { findStateFolder, type Setup } from "../setup.ts";
import { parseHostedName } from "../stores/scope.ts";
import type { ForgeAddress } from "./address.ts";
import { workspaceAtTip } from "./api-workspace.ts";
import { inheritFromMerged, inheritFromQueued } from "./brought-in.ts";
import { openCommits } from "./commits.ts";
import { createPoster, demandToken, findSigning, readEarlier } from "./posting.ts";

type Source<Kind> = Extract<ChangeSource, { kind: Kind }>;
type Connect = <Connected extends Forge>(kind: ForgeKind<Connected>) => Connected;

/** A change as the forge shows it, before it is checked against the commits. */
interface Shown
  extends Pick<Change, "label" | "configFrom">,
    Omit<NonNullable<Change["forge"]>, "scope"> {
  forge: Forge;
  diff: ForgeDiff;
  /** The diff may not start at the address's base, so the commits can't vouch for it. */
  unchecked?: boolean;
  input: Omit<ChangeInput, "diff"> & { warnings: string[] };
}

/** Reads a pull request, a push or a merge group. `clone` is used where it has the commits. */
export async function openOnForge(
  setup: Setup,
  source: Source<"pullRequest" | "push" | "mergeGroup">,
  clone: Repository | undefined,
  { signal, runChecks, loadIgnore }: EngineReviewOptions & { loadIgnore: LoadIgnore },
): Promise<Change & Disposable> {
  const { env, say, hurried } = setup;
  const commitOptions = { clone, stateFolder: findStateFolder(setup, clone), signal, runChecks };
  const connect: Connect = (kind) => kind.connect({ env, signal, hurried, onWait: say });
  const { forge, diff, unchecked, input, label, configFrom, ...onForge } =
    source.kind === "pullRequest"
      ? await showPullRequest(setup, connect, source)
      : source.kind === "push"
        ? await showPush(connect(findForgeKind(source.forge)), source)
        : await showMergeGroup(connect(github), source);

  const { address } = onForge;
  const commits = await openCommits(forge, address, diff.files, commitOptions);
  const { complete, warning, ...access } = commits;
  try {
    const completed = unchecked
      ? completeFromTrees(diff, { base: null, head: null })
      : await complete(diff, {
          loadIgnored: async (base) =>
            matchPaths(await loadIgnore(configFrom ?? base, forge.kind.id)),
        });
    return {
      ...access,
      input: { ...input, ...completed, warnings: input.warnings.concat(warning ?? []) },
      label,
      configFrom,
      forge: { ...onForge, scope: parseHostedName(forge.gitRemote(address).url) },
    };
  } catch (error) {
    commits[Symbol.dispose]();
    if (!(error instanceof DiffTooLargeError)) throw error;
    throw new InputError(
      `${label} is too large to review at once. In a clone, pass parts of it: git diff ${address.revisions.base} ${address.revisions.head} -- PATH | revtrace --diff -`,
    );
  }
}

async function showPullRequest(
  { env, say }: Setup,
  connect: Connect,
  {
    pullRequest: named,
    forge: kindId,
    headSha: expected,
    alreadyRead,
    post,
    posting,
  }: Source<"pullRequest">,
): Promise<Shown> {
  const { kind, ref } =
    typeof named === "string"
      ? parseChangeUrl(named, env)
      : { kind: findForgeKind(kindId), ref: named };
  const forge = connect(kind);
  const { numberSign } = kind.dialect;
  if (typeof named === "string") {
    if (post) demandToken(forge);
    say(`Reading ${ref.owner}/${ref.repo}${numberSign}${ref.number} from ${forge.host.webUrl}.`);
  }
  const { pullRequest, diff } = alreadyRead ?? (await forge.readChange(ref));
  const { owner, repo, number, title, description, baseSha, mergeBaseSha, headSha } = pullRequest;
  if (expected !== undefined && expected !== headSha) {
    throw new InputError(
      `This run is for ${expected.slice(0, 7)}, but the ${kind.dialect.noun} has moved to ${headSha.slice(0, 7)}. See that commit's run.`,
    );
  }
  const options = { ...findSigning(env, forge), ...posting };
  const posted = await readEarlier(forge, pullRequest, options);
  const known = typeof posted === "string" ? undefined : posted;
  const address: ForgeAddress = {
    kind: forge.kind.id,
    apiUrl: forge.host.apiUrl,
    owner,
    repo,
    number,
    revisions: { base: mergeBaseSha ?? baseSha, head: headSha },
    fork: pullRequest.fork,
    // Posting options hold a secret and are not stored, so a resumed run could not honour them.
    postAsOf: post && !posting ? (known?.readAt ?? Date.now()) : null,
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
  // Where reviews are posted, an earlier finding may still be open.
  const earlierRuns = { gaps: post ? unknown : [], earlier: known?.open };
  // An answer that is not posted would be paid for again, and its withdrawal would not last.
  const fromPeople = {
    dismissals: known?.dismissals,
    disputes: post ? known?.disputes : undefined,
  };
  // An author picks the merge base by where they branch, and would pick the config with it.
  const isBehind = address.revisions.base !== baseSha;
  return {
    forge,
    address,
    diff,
    unchecked,
    label: `${owner}/${repo}${numberSign}${number} at ${headSha.slice(0, 7)}`,
    input: { title, description, warnings, ...earlierRuns, ...fromPeople },
    configFrom: isBehind ? await workspaceAtTip(forge, address, baseSha) : undefined,
    pullRequest,
    post: post ? createPoster(forge, pullRequest, posted, options) : undefined,
  };
}

async function showPush(forge: Forge, { push, signing = {} }: Source<"push">): Promise<Shown> {
  const shown = await showCommits(forge, push);
  const { base } = shown.address.revisions;
  const findPulls = async (): Promise<number[]> =>
    (base !== EMPTY_TREE && (await forge.findMerged?.(push, base))) || [];
  return withInput(shown, await inheritFromMerged(forge, push, findPulls, signing));
}

async function showMergeGroup(
  forge: GitHubForge,
  { group, signing = {} }: Source<"mergeGroup">,
): Promise<Shown> {
  const shown = await showCommits(forge, await forge.findGroupPush(group));
  const findPulls = (): Promise<number[]> => forge.findQueued(group, shown.address.revisions.base);
  const inherited = await inheritFromQueued(forge, group, findPulls, signing);
  // It may hold a fork's change that never gets merged, so it only reads the team's cache.
  return withInput({ ...shown, address: { ...shown.address, fork: true } }, inherited);
}

function withInput(shown: Shown, input: Shown["input"]): Shown {
  return { ...shown, input: { ...input, warnings: [...shown.input.warnings, ...input.warnings] } };
}

async function showCommits(forge: Forge, push: Push): Promise<Shown> {
  const { owner, repo, after } = push;
  if (!forge.readPush) {
    throw new InputError(`A push can't be read from ${forge.kind.name}. Review it in a clone.`);
  }
  const { base, diff, warnings } = await forge.readPush(push);
  const repository = { kind: forge.kind.id, apiUrl: forge.host.apiUrl, owner, repo };
  return {
    forge,
    address: { ...repository, number: null, revisions: { base, head: after }, postAsOf: null },
    diff,
    label: `${owner}/${repo} ${base.slice(0, 7)}..${after.slice(0, 7)}`,
    input: { warnings },
  };
}
