import type { FileDiff, TeamRules } from "@revtrace/core";
import { DISMISSALS_FILE, matchPaths, type PathTest } from "@revtrace/core/internal";

/** A team's rules, with their patterns compiled. */
export interface Rules {
  config: TeamRules;
  ignores: PathTest;
  isSensitive: PathTest;
  instructions: {
    source: string;
    paths: string[] | undefined;
    text: string;
    appliesTo: PathTest;
  }[];
  /** One without instructions is a built-in lens of advice. */
  lenses: { name: string; instructions?: string; appliesTo: PathTest }[];
}

export const OWN_INSTRUCTIONS = "this review's instructions";

/** `own` are the instructions for this review alone. They come first, so they are cut last. */
export function compileRules(config: TeamRules, own?: string): Rules {
  const instructions: (TeamRules["instructions"][number] & { source: string })[] = [
    ...(own ? [{ source: OWN_INSTRUCTIONS, text: own }] : []),
    ...config.instructions.map((rule) => ({ ...rule, source: "the config" })),
  ];
  return {
    config,
    // The dismissals file quotes faulty code and defends it, which would mislead a model.
    ignores: matchPaths([...config.ignore, `/${DISMISSALS_FILE}`]),
    isSensitive: matchPaths(config.sensitive),
    instructions: instructions.map(({ source, paths, text }) => ({
      source,
      paths,
      text,
      appliesTo: matchPaths(paths ?? ["*"]),
    })),
    lenses: config.lenses
      .map((lens) => (typeof lens === "string" ? { name: lens } : lens))
      .map((lens) => ({ ...lens, appliesTo: matchPaths(lens.paths ?? ["*"]) })),
  };
}

/**
 * A file's path and its previous one. An exemption must hold for both, or moving a file would
 * exempt its edits.
 */
export function listBothPaths(file: Pick<FileDiff, "path" | "previousPath">): string[] {
  return file.previousPath === null ? [file.path] : [file.path, file.previousPath];
}
