// Checks that reading a change gives the files and line counts of `git diff --numstat`.

import { parseDiff } from "@revtrace/core";
import { findRepository, type Repository } from "@revtrace/workspace";
import {
  changesOf,
  git,
  HISTORY_NAMES,
  type HistoricalChange,
  historiesFolder,
} from "./histories.ts";

/** One row for each file: additions, deletions, the previous path if any, and the path. */
function rowsByGit({ repository, base, head }: HistoricalChange): string[] {
  const output = git(repository, "diff", "--numstat", "-z", "--find-renames", base, head);
  const records = output.matchAll(/(\S+)\t(\S+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g);
  return Array.from(records, ([, additions, deletions, previousPath = "", path]) =>
    [additions, deletions, previousPath, path].join("\t"),
  );
}

async function rowsByRevtrace(repository: Repository, change: HistoricalChange): Promise<string[]> {
  const { diff } = await repository.readChange({ base: change.base, head: change.head });
  const { files, warnings } = parseDiff(diff);
  const rows = files.map(({ additions, deletions, binary, previousPath, path }) =>
    [...(binary ? ["-", "-"] : [additions, deletions]), previousPath ?? "", path].join("\t"),
  );
  // Git's own output deserves no warning, so one counts as a disagreement.
  return rows.concat(warnings);
}

const folder = historiesFolder();

const results: Record<string, { changes: number; agree: number; files: number }> = {};
for (const name of HISTORY_NAMES) {
  const changes = changesOf(folder, name);
  const repository = await findRepository(changes[0]?.repository ?? folder);
  if (!repository) throw new Error(`${folder} holds no clone named ${name}.`);
  const result = { changes: changes.length, agree: 0, files: 0 };
  for (const change of changes) {
    const [expected, actual] = [rowsByGit(change), await rowsByRevtrace(repository, change)];
    result.files += expected.length;
    if (expected.join("\n") === actual.join("\n")) {
      result.agree++;
      continue;
    }
    process.exitCode = 1;
    console.error(`${name} ${change.head}`, {
      git: expected.filter((row) => !actual.includes(row)),
      revtrace: actual.filter((row) => !expected.includes(row)),
    });
  }
  results[name] = result;
}
console.table(results);
