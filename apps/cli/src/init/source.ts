import { existsSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { InputError } from "@revtrace/core";
import { findOrigin } from "@revtrace/engine/internal";
import { findRepository } from "@revtrace/workspace";
import { z } from "zod";

/** Where a workflow gets Revtrace from. */
export interface Source {
  repository: string;
  commit: string;
  /** Set when the commit is a release's, which holds the Action already built. */
  version?: string;
  /** Why it is only a placeholder. */
  unknownBecause?: string;
}

const SOURCE = /^([\w-]+(?:\/[\w.-]+)+)@([\da-f]{40})$/i;
/** No repository has this commit, so a workflow that was left unfinished fails and runs nothing. */
const PLACEHOLDER: Source = { repository: "OWNER/NAME", commit: "0".repeat(40) };

export function parseSource(text: string): Source {
  const [, repository, commit] = SOURCE.exec(text.trim()) ?? [];
  if (repository && commit) return { repository, commit: commit.toLowerCase() };
  throw new InputError(
    `${text} is not a source. Pass --source OWNER/NAME@COMMIT: Revtrace's repository, and a full commit id. A branch or a tag could be moved to other code.`,
  );
}

/** A release adds `releasedAction` to the manifest that it publishes. */
const Released = z.object({ version: z.string(), releasedAction: z.string() });

/** The release that this program was published with, if any. */
export function findReleaseSource(programFolder: string): Source | undefined {
  const manifest = join(programFolder, "..", "package.json");
  if (!existsSync(manifest)) return undefined;
  const { data } = Released.safeParse(JSON.parse(readFileSync(manifest, "utf8")));
  return data && { ...parseSource(data.releasedAction), version: data.version };
}

/** The pushed commit of the checkout that holds this program. A workflow reads it from `host`. */
export async function findCheckoutSource(programFolder: string, host: string): Promise<Source> {
  const unknown = (unknownBecause: string): Source => ({ ...PLACEHOLDER, unknownBecause });
  // An installed copy lies inside its user's repository, whose origin is not Revtrace's.
  const checkout = await findRepository(programFolder).catch(() => undefined);
  const root = checkout?.root ?? "";
  const place = relative(root, programFolder).split(sep).slice(0, 3).join("/");
  if (!checkout || place !== "apps/cli/dist" || !existsSync(join(root, "apps/action/action.yml"))) {
    return unknown("this copy does not run from a checkout");
  }
  const origin = await findOrigin(checkout);
  if (origin?.host !== host) return unknown(`the checkout at ${root} has no origin on ${host}`);
  const commit = await checkout.headCommit();
  if (!commit || !(await checkout.isPushed(commit))) {
    return unknown(`the commit of the checkout at ${root} has not been pushed`);
  }
  return parseSource(`${origin.name}@${commit}`);
}

/** A job's commands that get Revtrace, by default from its own `server`, and the one that starts it. */
export function findProgram(
  { repository, commit, version }: Source,
  server: string,
): { get: string[]; start: string } {
  if (version) return { get: [], start: `npx --yes revtrace@${version}` };
  return {
    get: [
      `git clone --quiet --no-checkout "\${REVTRACE_GIT_URL:-${server}/${repository}.git}" revtrace`,
      `(cd revtrace && git checkout --quiet ${commit} && npm run pnpm -- run build:cli)`,
    ],
    start: "node revtrace/apps/cli/dist/bin.js",
  };
}

/** What is left to do in such a job while its source is a placeholder. */
export function describeUnfinished({ unknownBecause }: Source): string | undefined {
  return (
    unknownBecause &&
    `The job fails until you finish it: it builds Revtrace from source, and ${unknownBecause}. In its script, name Revtrace's repository and a full commit id.`
  );
}
