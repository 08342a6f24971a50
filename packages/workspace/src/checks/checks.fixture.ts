import { type CheckResult, type CustomCheck, parseDiff } from "@revtrace/core";
import { findRepository } from "../repository.ts";
import type { ChangeSelection } from "../revisions.ts";
import type { CheckOptions } from "./runner.ts";

/** Runs the checks for a change, by default the uncommitted one. */
export async function runChecks(
  { path }: { path: string },
  options: CheckOptions & { selection?: ChangeSelection; signal?: AbortSignal } = {},
): Promise<CheckResult[]> {
  const repository = await findRepository(path);
  if (!repository) throw new Error(`${path} is not a repository.`);
  const { diff, revisions } = await repository.readChange(options.selection ?? { base: "HEAD" });
  return repository.checksAt(revisions, options).run(parseDiff(diff).files, options.signal);
}

/** A custom check that runs `script` in Node, where `say(text)` reports on line 1 of a.txt. */
export function nodeCheck(script: string, format: CustomCheck["format"] = "rdjson"): CustomCheck {
  const say = `const say = (message) => console.log(JSON.stringify({ diagnostics: [
    { message, location: { path: "a.txt", range: { start: { line: 1 } } } }] }));`;
  const quoted = (say + script).replaceAll("'", String.raw`'\''`);
  return { name: "custom", command: `'${process.execPath}' -e '${quoted}'`, format };
}

export function listLocations(result: CheckResult | undefined): string[] | undefined {
  return result?.diagnostics.map(
    ({ path, line, severity, pattern }) => `${path}:${line} ${severity} ${pattern}`,
  );
}

export function listOutcomes(results: CheckResult[]): Record<string, string> {
  return Object.fromEntries(
    results.map(({ name, outcome, problem }) => [name, problem ?? outcome]),
  );
}
