import { InputError, type Phrase, type Workspace } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";
import { readGitVersion } from "@revtrace/workspace/internal";
import { CONFIG_NAMES, loadConfig } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import { locateRepository, type Setup } from "../setup.ts";
import {
  type DoctorOptions,
  failed,
  type Outcome,
  passed,
  runCheck,
  type SetupCheck,
  skipped,
} from "./diagnosis.ts";

const OLDEST_GIT = "2.32";

export async function checkGit({ cwd }: Setup): Promise<Outcome> {
  const version = await readGitVersion(cwd);
  const cure = `Install git ${OLDEST_GIT} or later, and put it on the PATH.`;
  if (!version) return failed(`Git was not found. ${cure}`);
  const isOld = version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0;
  return isOld ? failed(`Version ${version} is too old. ${cure}`) : passed(`Version ${version}.`);
}

interface Inspected {
  repository?: Repository | undefined;
  /** Undefined if it can't be read. */
  config?: Config;
  /** Of the base and the config. */
  checks: SetupCheck[];
}

export async function inspectRepository(setup: Setup, options: DoctorOptions): Promise<Inspected> {
  const found: Omit<Inspected, "checks"> & { workspace?: Workspace } = {};
  const base = await runCheck(setup, "base", async () => {
    found.repository = await locateRepository(setup);
    if (!found.repository) return describeNoRepository(options);
    const { revisions, label, warnings } = await found.repository.resolve({ base: options.base });
    found.workspace = found.repository.workspaceAt(revisions);
    const summary = `A review reads ${label}, from ${revisions.base.slice(0, 7)}.`;
    return passed([summary, ...warnings.flatMap((warning) => [" ", warning])]);
  });

  const config = await runCheck(setup, "config", async () => {
    const { repository } = found;
    // Without a base, HEAD's config is the best guide to which models are meant.
    const workspace = found.workspace ?? (await openHead(repository));
    found.config = await loadConfig(setup, options.config, workspace, { signal: options.signal });
    const extended = [found.config.extends ?? []].flat().join(", ");
    const isValid = extended ? `is valid, and so is what it extends: ${extended}.` : "is valid.";
    if (options.config !== undefined) return passed(`${options.config} ${isValid}`);
    if (!workspace) return skipped(phrase`There is none, unless ${setting.config} names one.`);
    return describeConfig(workspace, found.workspace ? "the base" : "HEAD", isValid);
  });
  return { ...found, checks: [base, config] };
}

function describeNoRepository({ base }: DoctorOptions): Outcome {
  const message = "This folder is not in a git repository.";
  if (base === undefined) {
    return skipped(phrase`${message} Only ${setting.diff} and ${setting.pullRequest} work here.`);
  }
  throw new InputError(message, { remedy: phrase`Run inside one, or pass ${setting.repo} DIR.` });
}

async function openHead(repository: Repository | undefined): Promise<Workspace | undefined> {
  const resolved = await repository?.resolve({ base: "HEAD" }).catch(() => undefined);
  return resolved && repository?.workspaceAt(resolved.revisions);
}

/** Someone who has just edited the config would otherwise believe that the edit was checked. */
async function describeConfig(
  workspace: Workspace,
  revision: string,
  isValid: string,
): Promise<Outcome> {
  const copies = await Promise.all(
    CONFIG_NAMES.map(async (name) => ({
      name,
      base: await workspace.readFile(name, "base"),
      head: await workspace.readFile(name, "head"),
      link: await workspace.readBaseLink?.(name),
    })),
  );
  const used = copies.find(({ base, link }) => base !== null || link);
  const edited = copies.find(({ base, head }) => head !== null && head !== base);
  const note: Phrase = edited
    ? phrase` Your edits to ${edited.name} count once they are in the base. To check them, pass ${setting.config} ${edited.name}.`
    : "";
  return used
    ? passed(phrase`${used.name} in ${revision} ${isValid}${note}`)
    : skipped(phrase`There is none in ${revision}, so the defaults apply.${note}`);
}
