import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { InputError } from "@revtrace/core";
import { filesIn, formatList, ifAvailable, phrase, setting } from "@revtrace/core/internal";
import { parsePathspec } from "../change/pathspec.ts";
import { type Setup, startFolder } from "../setup.ts";
import type { OpenChange } from "./open-change.ts";

/** The change's files that `paths` don't name. A moved file answers to both of its paths. */
export function listLeftOut(setup: Setup, change: OpenChange, paths: readonly string[]): string[] {
  const { input, repository } = change;
  const files = [...filesIn(input.diff), ...(input.unread ?? [])];
  const root = repository && realpathSync(repository.root);
  const folder = root ? relative(root, realpathSync(startFolder(setup))) : "";
  const place = { root, folder: folder.split(sep).join("/") };

  const [chosen, excluded] = [new Set<string>(), new Set<string>()];
  const specs = paths.map((typed) => ({ typed, ...parsePathspec(typed, place) }));
  for (const { typed, path, excludes, matches } of specs) {
    const named = files.filter(
      (file) => matches(file.path) || matches(file.previousPath ?? file.path),
    );
    if (named.length === 0 && !excludes) {
      const meant = path === typed ? "" : ` (${path || "."}, from the top of the repository)`;
      const changed =
        formatList(
          files.map((file) => file.path),
          5,
        ) || "nothing";
      throw new InputError(`No changed file matches ${typed}${meant}. The change has ${changed}.`, {
        remedy: ifAvailable(phrase`If it is a revision, give it to ${setting.base}.`),
      });
    }
    for (const file of named) (excludes ? excluded : chosen).add(file.path);
  }

  const onlyExcludes = specs.every(({ excludes }) => excludes);
  const leftOut = files
    .map(({ path }) => path)
    .filter((path) => excluded.has(path) || !(onlyExcludes || chosen.has(path)));
  if (leftOut.length === files.length) {
    throw new InputError("The paths leave no changed file to review. Exclude less.");
  }
  return leftOut;
}
