import { basename, join } from "node:path";
import { InputError } from "@revtrace/core";
import { CONFIG_NAMES, findOrigin } from "@revtrace/engine/internal";
import { plainText } from "@revtrace/report";
import type { Repository } from "@revtrace/workspace";
import { openEngine } from "../engine.ts";
import type { Cli } from "../io.ts";
import { writeOutput } from "../output.ts";
import { describeMcpSettings, installSkill } from "./agent.ts";
import { findHostKind, type HostKind } from "./find-host.ts";
import { type GiteaJob, giteaAdvice, renderGiteaWorkflow } from "./gitea.ts";
import { planJob } from "./gitlab.ts";
import { variablesAdvice } from "./gitlab-job.ts";
import { installHook } from "./hook.ts";
import { renderHook } from "./hook-script.ts";
import { findModelAccess, type ModelAccess } from "./model-access.ts";
import { isTaken, type Planned, writeNew } from "./new-file.ts";
import { findOwnCommand } from "./own-command.ts";
import {
  describeUnfinished,
  findCheckoutSource,
  findReleaseSource,
  parseSource,
  type Source,
} from "./source.ts";
import { CONFIG, renderRepliesWorkflow, renderWorkflow, secretsAdvice } from "./templates.ts";

export interface InitFlags {
  repo?: string;
  forge?: HostKind;
  source?: string;
  branch?: string;
  provider?: string;
  agent?: boolean;
  hook?: boolean;
}

const WORKFLOW = ".github/workflows/revtrace.yml";
const WORKFLOW_NAMES = [WORKFLOW, ".github/workflows/revtrace.yaml"];
const REPLIES_WORKFLOW = ".github/workflows/revtrace-replies.yml";

export async function init(cli: Cli, flags: InitFlags): Promise<void> {
  const repository = await openEngine(cli, flags).findRepository();
  if (!repository?.hasWorkingTree) {
    throw new InputError("init needs a git working tree. Run it inside one, or pass --repo DIR.");
  }
  if (!flags.agent && !flags.hook) return setUpCi(cli, repository, flags);

  const ownCommand = findOwnCommand(cli);
  if (flags.agent) {
    for await (const line of installSkill(repository, ownCommand)) await writeOutput(cli, line);
  }
  if (flags.hook) {
    const script = renderHook(flags.agent ? ["--fallback-provider", "agent"] : [], ownCommand);
    await writeOutput(cli, await installHook(repository, script));
  }
  if (flags.agent) await writeOutput(cli, `\n${describeMcpSettings(ownCommand)}`);
}

async function setUpCi(cli: Cli, repository: Repository, flags: InitFlags): Promise<void> {
  const { root } = repository;
  const host = flags.forge ?? (await findHostKind(cli, repository));
  // All are worked out first, so that bad input leaves nothing half done.
  const { files, advice } = await planCi(host, repository, flags);
  for (const { name, text, step } of [plan(root, CONFIG_NAMES, CONFIG), ...files]) {
    if (text !== undefined) await writeNew(repository, join(root, name), text);
    await writeOutput(cli, text === undefined ? `Kept ${name}, which exists.` : `Wrote ${name}.`);
    if (step) await writeOutput(cli, `\n${plainText(step)}`);
  }
  await writeOutput(cli, `\n${advice}`);
  await writeOutput(cli, "\nTo check the set-up on this machine, run revtrace doctor.");
}

async function planCi(
  host: HostKind,
  repository: Repository,
  flags: InitFlags,
): Promise<{ files: Planned[]; advice: string }> {
  const { provider } = flags;
  if (host === "github") {
    const access = findModelAccess(provider);
    return { files: await planWorkflows(repository, flags, access), advice: secretsAdvice(access) };
  }
  if (host === "gitlab") {
    const job = await planJob(repository.root, () => findSource(repository, flags), provider);
    return { files: [job], advice: variablesAdvice(provider) };
  }
  return { files: [await planGiteaJob(host, repository, flags)], advice: giteaAdvice(provider) };
}

async function planGiteaJob(
  host: GiteaJob["host"],
  repository: Repository,
  flags: InitFlags,
): Promise<Planned> {
  // The host reads only the first of these that exists, so a new one would stop the team's other jobs.
  const folders = [`.${host}`, ".gitea", ".github"].map((folder) => `${folder}/workflows`);
  const inUse = folders.find((folder) => isTaken(join(repository.root, folder)));
  const name = `${inUse ?? folders[0]}/revtrace.yml`;
  if (isTaken(join(repository.root, name))) return { name };
  const source = await findSource(repository, flags);
  const defaultBranch = await findDefaultBranch(repository, flags.branch);
  const text = renderGiteaWorkflow({ host, source, defaultBranch, provider: flags.provider });
  return { name, text, step: describeUnfinished(source) };
}

function plan(root: string, names: string[], text: string): Planned {
  const present = names.find((name) => isTaken(join(root, name)));
  return present ? { name: present } : { name: names[0] ?? "", text };
}

async function findSource(repository: Repository, { source }: InitFlags): Promise<Source> {
  if (source !== undefined) return parseSource(source);
  const host = (await findOrigin(repository))?.host ?? "github.com";
  return findReleaseSource(import.meta.dirname) ?? findCheckoutSource(import.meta.dirname, host);
}

/** A workflow that is kept may call another commit, so it gets none for replies beside it. */
async function planWorkflows(
  repository: Repository,
  flags: InitFlags,
  access: ModelAccess,
): Promise<Planned[]> {
  const { root } = repository;
  const present = WORKFLOW_NAMES.find((name) => isTaken(join(root, name)));
  if (present) return [{ name: present }];
  const source = await findSource(repository, flags);
  const settings = {
    source,
    access,
    host: (await findOrigin(repository))?.host,
    defaultBranch: await findDefaultBranch(repository, flags.branch),
  };
  const step =
    source.unknownBecause &&
    `Each workflow fails until you finish it: it must say where Revtrace is, and ${source.unknownBecause}. Replace OWNER/NAME with Revtrace's repository, and the zeros with a full commit id.`;
  const replies = plan(
    root,
    [REPLIES_WORKFLOW],
    renderRepliesWorkflow(settings, basename(WORKFLOW)),
  );
  return [
    { name: WORKFLOW, text: renderWorkflow(settings) },
    { ...replies, step },
  ];
}

async function findDefaultBranch(
  repository: Repository,
  given: string | undefined,
): Promise<string> {
  if (given !== undefined) {
    if (await repository.isValidBranchName(given)) return given;
    throw new InputError(`${plainText(given)} can't be a branch's name. Give --branch one.`);
  }
  const { local: names, originDefault } = await repository.branches();
  if (originDefault) return originDefault;
  const [only, another] =
    names.length > 1 ? names.filter((name) => name === "main" || name === "master") : names;
  if (only && !another) return only;
  throw new InputError("Git doesn't say which branch is the default. Pass --branch NAME.");
}
