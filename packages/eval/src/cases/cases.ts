import { type FileDiff, InputError, parseDiff } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { loadConfig, readFromRepository, type Setup } from "@revtrace/engine/internal";
import type { Repository } from "@revtrace/workspace";
import { readWords, type Words } from "../past-change.ts";
import { isWithinReach } from "../scoring/place.ts";
import type { Labels, Row } from "./labels.ts";

/** A labelled change, ready to be reviewed. */
export interface Case extends Labels, Words {
  name: string;
  language: string | null;
  repository: Repository;
  source: { kind: "repository"; base: string; head: string };
  files: FileDiff[];
}

export async function readCase(
  setup: Setup,
  repository: Repository,
  row: Omit<Row, "repo" | "pr"> & { name: string },
): Promise<Case> {
  const { name, language = null, expected, rejected, base, head } = row;
  const read = await readFromRepository(
    repository,
    { base, head },
    async (atBase) => (await loadConfig({ ...setup, repo: repository }, undefined, atBase)).ignore,
  );
  const { files } = parseDiff(read.input.diff);
  if (files.length === 0) {
    throw new InputError("The change is empty. Check that base and head aren't swapped.");
  }
  const source = { kind: "repository", base, head } as const;
  const words = await readWords(repository, row);
  return { name, language, expected, rejected, ...words, repository, source, files };
}

/** Those whose name holds any of the texts; all of them when none is given. */
export function selected<T extends { name: string }>(all: T[], texts: readonly string[]): T[] {
  const stray = texts.find((text) => !all.some(({ name }) => name.includes(text)));
  if (stray !== undefined) {
    throw new InputError(`No change has "${stray}" in its name.`, {
      remedy: phrase`Give ${setting.only} part of a name, such as ${all[0]?.name ?? ""}.`,
    });
  }
  return all.filter(({ name }) => texts.length === 0 || texts.some((text) => name.includes(text)));
}

/** A finding must quote the diff, so a label far from every hunk can only be missed. */
export function unreachableLabelWarnings(cases: readonly Case[]): string[] {
  return cases.flatMap(({ name, expected, files }) =>
    expected
      .filter((label) => !isWithinReach(label, files))
      .map(
        ({ path, startLine }) =>
          `${name}: the label at ${path}:${startLine} is outside the diff, so it will count as missed. Check its path and lines against the head commit.`,
      ),
  );
}
