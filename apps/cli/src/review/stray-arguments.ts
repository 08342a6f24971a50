import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { findNearest } from "@revtrace/engine/internal";
import type { Cli } from "../io.ts";

/**
 * `review` needs no name, so any stray word arrives as one of its paths. This refuses those that
 * were more likely meant otherwise. As in git, all that follows `--` is a path.
 */
export function refuseStrayArguments(
  { args, cwd }: Cli,
  paths: readonly string[],
  { repo = ".", commands }: { repo?: string | undefined; commands: string[] },
): void {
  const sure = args.includes("--") ? args.slice(args.indexOf("--")) : [];
  for (const word of paths.filter((path) => !sure.includes(path))) {
    const asPath = `To review a path of that name, write it after --.`;
    if (/\.(diff|patch)$/.test(word)) {
      throw new InputError(`To review a saved diff, pass --diff ${word}. ${asPath}`);
    }
    if (/^https?:\/\//.test(word)) {
      throw new InputError("To review a pull request, pass its address to --pr.");
    }
    if (args[0] === "review") continue;
    if (commands.includes(word)) {
      throw new InputError(
        `A command comes first: revtrace ${word}, and then its flags. ${asPath}`,
      );
    }
    if (word === args[0] && /^[\w-]+$/.test(word) && !existsSync(resolve(cwd, repo, word))) {
      const nearest = findNearest(word, commands);
      const hint = nearest
        ? `Did you mean ${nearest}?`
        : "Give a revision to --base, or see revtrace --help.";
      throw new InputError(
        `That is no command, and no file or folder here: ${word}. ${hint} ${asPath}`,
      );
    }
  }
}
