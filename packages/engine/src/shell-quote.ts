import type { EngineOptions } from "./setup.ts";

/** One word of a command that the user is told to run. */
export function shellQuote(text: string): string {
  return /^[\w./:+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command that finds the same repository and runs as this one did. */
export function formatCommand(
  words: string,
  { repo, stateDir }: Pick<EngineOptions, "repo" | "stateDir">,
): string {
  const places = { "--repo": typeof repo === "object" ? repo.root : repo, "--state-dir": stateDir };
  const given = Object.entries(places).flatMap(([flag, path]) =>
    path ? `${flag} ${shellQuote(path)}` : [],
  );
  return ["revtrace", words, ...given].join(" ");
}
