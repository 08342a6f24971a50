import { type SettingNames, wordProblem } from "@revtrace/core";
import { setting } from "@revtrace/core/internal";
import type { EngineOptions } from "./setup.ts";

/** One word of a command that the user is told to run. */
export function shellQuote(text: string): string {
  return /^[\w./:+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command that finds the same repository and runs as this one did. */
export function formatCommand(
  words: string,
  { repo, stateDir }: Pick<EngineOptions, "repo" | "stateDir">,
  names: SettingNames,
): string {
  const give = (name: "repo" | "stateDir", path: string | undefined): string[] =>
    path ? [wordProblem(setting[name], names), shellQuote(path)] : [];
  const root = typeof repo === "object" ? repo.root : repo;
  const given = [...give("repo", root), ...give("stateDir", stateDir)];
  return ["revtrace", words, ...given].join(" ");
}
