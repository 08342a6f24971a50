import { isDeepStrictEqual } from "node:util";
import type { RunStore } from "@revtrace/artifact-store";
import { type Finding, InputError } from "@revtrace/core";
import { isMasked } from "@revtrace/secrets";
import type { Repository } from "@revtrace/workspace";
import type { ReadChange } from "../review/read-change.ts";
import { RunRequest } from "../review/request.ts";

const squashed = (code: string): string => code.replace(/\s+/g, "");

/** Tells one branch's reviews from another's. Undefined for a diff, or with a detached head. */
export async function branchOf(
  { source }: ReadChange,
  repository: Repository | undefined,
): Promise<string | undefined> {
  return source ? (source.selection.head ?? repository?.headRef()) : undefined;
}

/** The ids of the last run's findings whose code has since left the same change. */
export async function goneSinceLastRun(
  runs: RunStore,
  { source, workspace, input }: ReadChange,
  branch: string | undefined,
): Promise<string[]> {
  if (!source || !workspace || branch === undefined) return [];
  const isSameChange = (request: RunRequest | undefined): boolean =>
    request?.branch === branch &&
    request.source?.root === source.root &&
    request.source.diffDigest !== source.diffDigest &&
    isDeepStrictEqual(request.source.selection, source.selection);
  const findings = await lastFindings(runs, isSameChange);
  if (findings.length === 0) return [];

  const linesWith = (sign: RegExp): string => squashed(input.diff.match(sign)?.join("") ?? "");
  const changed = { new: linesWith(/(?<=^\+).*/gm), old: linesWith(/(?<=^-).*/gm) };
  const gone: string[] = [];
  for (const { id, path, side, evidence } of findings) {
    const code = squashed(evidence);
    // A masked secret is in no file, so its absence shows nothing.
    if (code === "" || isMasked(code) || changed[side].includes(code)) continue;
    const isThere = squashed((await workspace.readFile(path, "head")) ?? "").includes(code);
    // A deletion is mended by bringing its lines back.
    if (isThere === (side === "old")) gone.push(id);
  }
  return gone;
}

/** Trouble with an old run must not stop a new one. */
async function lastFindings(
  runs: RunStore,
  matches: (request: RunRequest | undefined) => boolean,
): Promise<Finding[]> {
  try {
    const run = await runs.open();
    if (!matches(RunRequest.safeParse(run.manifest.request).data)) return [];
    return (await run.readReport())?.findings ?? [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
