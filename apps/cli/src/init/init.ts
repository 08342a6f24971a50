import { lstatSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { CONFIG_NAMES, findOrigin } from "@revtrace/engine/internal";
import { KEY_VARIABLES } from "@revtrace/models";
import { findProvider } from "@revtrace/models/internal";
import { plainText } from "@revtrace/report";
import type { Repository } from "@revtrace/workspace";
import { openEngine } from "../engine.ts";
import type { Cli } from "../io.ts";
import { writeOutput } from "../output.ts";
import { findCheckoutSource, findReleaseSource, parseSource } from "./source.ts";
import { CONFIG, renderWorkflow, secretsAdvice } from "./templates.ts";

export interface InitFlags {
  repo?: string;
  source?: string;
  branch?: string;
  provider?: string;
}

interface Planned {
  name: string;
  /** Absent for a file that is kept. */
  text?: string;
  /** What the user must still do to it. */
  step?: string | undefined;
}

type Content = Omit<Planned, "name">;

const WORKFLOW_NAMES = [".github/workflows/revtrace.yml", ".github/workflows/revtrace.yaml"];

export async function init(cli: Cli, flags: InitFlags): Promise<void> {
  const repository = await openEngine(cli, flags).findRepository();
  if (!repository?.hasWorkingTree) {
    throw new InputError("init needs a git working tree. Run it inside one, or pass --repo DIR.");
  }
  const { root } = repository;
  const onlyKey = findProvider(flags.provider)?.suggestedVariable;
  const keys = onlyKey ? [onlyKey] : [...KEY_VARIABLES];
  // Both are worked out first, so that bad input leaves nothing half done.
  const files = [
    await plan(root, CONFIG_NAMES, async () => ({ text: CONFIG })),
    await plan(root, WORKFLOW_NAMES, () => workflowFor(repository, flags, keys)),
  ];
  for (const { name, text, step } of files) {
    if (text !== undefined) await writeNew(join(root, name), text);
    await writeOutput(cli, text === undefined ? `Kept ${name}, which exists.` : `Wrote ${name}.`);
    if (step) await writeOutput(cli, `\n${plainText(step)}`);
  }
  await writeOutput(cli, `\n${secretsAdvice(keys)}`);
}

async function plan(root: string, names: string[], make: () => Promise<Content>): Promise<Planned> {
  const present = names.find((name) => isTaken(join(root, name)));
  return present ? { name: present } : { name: names[0] ?? "", ...(await make()) };
}

/** A link to nowhere takes its name too. */
function isTaken(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

async function workflowFor(
  repository: Repository,
  flags: InitFlags,
  keys: string[],
): Promise<Content> {
  const host = (await findOrigin(repository))?.host ?? "github.com";
  const source =
    flags.source === undefined
      ? (findReleaseSource(import.meta.dirname) ??
        (await findCheckoutSource(import.meta.dirname, host)))
      : parseSource(flags.source);
  const text = renderWorkflow({
    source,
    keys,
    defaultBranch: await findDefaultBranch(repository, flags.branch),
  });
  const step =
    source.unknownBecause &&
    `The workflow fails until you finish it: it builds Revtrace from source, and ${source.unknownBecause}. In its checkout step, set \`repository\` to Revtrace's repository and \`ref\` to a full commit id.`;
  return { text, step };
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

async function writeNew(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: "wx" });
  } catch (error) {
    throw new InputError(
      `Can't write ${path} (${errorMessage(error)}). Mend that and run init again.`,
    );
  }
}
