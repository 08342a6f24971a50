import { InputError } from "@revtrace/core";
import { type Git, GitError, splitRecords } from "../git.ts";
import type { Location } from "../location.ts";
import { withSandbox } from "../sandbox.ts";
import { decodePath } from "../snapshot.ts";
import { type FileEdit, parseEdits } from "./edits.ts";

const DIFF_TREE = ["diff-tree", "--stdin", "-r", "-c", "--ignore-submodules"];
const PATCHES = ["--always", "--patch", "--full-index", "--find-renames", "-l300"];
/** Git takes a larger file for a binary, and so spends no time on its lines. */
const SETTINGS = ["-c", "core.bigFileThreshold=1m", "--no-literal-pathspecs"];
/** A clone that was filtered by size lacks a few large files, and can do without them. */
const MOST_MISSING_PATHS = 200;
const MOST_MISSING_SHARE = 0.1;
const PARTIAL_CLONE =
  "This clone lacks the files of past commits, as a partial clone does, and Revtrace fetches nothing. Clone it again without --filter.";

export async function readEdits(
  location: Location,
  commits: readonly { sha: string; parents: string[] }[],
  isWanted: (path: string) => boolean,
  onCommit: (sha: string, edits: FileEdit[]) => void,
): Promise<string[]> {
  // With the parents named, git doesn't look beyond the edge of a shallow clone.
  const input = commits
    .flatMap(({ sha, parents }) => (parents.length > 0 ? `${sha} ${parents.join(" ")}\n` : []))
    .join("");
  try {
    return await withSandbox(location, undefined, async ({ git }) => {
      const missing = await findMissingPaths(git, input);
      const excluded = missing.map((path) => `:(exclude,literal)${path}`);
      const output = git.stream(
        [...SETTINGS, ...DIFF_TREE, ...PATCHES, "--", ...excluded],
        [],
        input,
      );
      for await (const { sha, edits } of parseEdits(output, isWanted)) onCommit(sha, edits);
      return missing.filter(isWanted);
    });
  } catch (error) {
    const isMissing = error instanceof GitError && /unable to read|bad tree/.test(error.message);
    throw isMissing ? new InputError(PARTIAL_CLONE) : error;
  }
}

/** Git stops at the first file that it can't read, so those are found beforehand. */
async function findMissingPaths(git: Git, input: string): Promise<string[]> {
  const records = splitRecords(
    await git.run([...DIFF_TREE, "--raw", "-z", "--no-commit-id"], { input }),
  );
  const versions: { blob: string; path: string }[] = [];
  for (let at = 0; at < records.length; at += 2) {
    const [entry = "", path = ""] = [records[at], records[at + 1]];
    // A submodule's commit is in another repository.
    if (/[: ]160000 /.test(entry)) continue;
    for (const [blob] of entry.matchAll(/\b(?!0+ )[\da-f]{40,64}/g)) versions.push({ blob, path });
  }
  const blobs = new Set(versions.map(({ blob }) => `${blob}\n`));
  const answers = await git.run(["cat-file", "--buffer", "--batch-check=%(objectname)"], {
    input: [...blobs].join(""),
  });
  const absent = new Set(answers.toString().match(/^\w+(?= missing$)/gm));
  const paths = new Set(versions.flatMap(({ blob, path }) => (absent.has(blob) ? path : [])));
  if (paths.size > MOST_MISSING_PATHS || absent.size > blobs.size * MOST_MISSING_SHARE) {
    throw new InputError(PARTIAL_CLONE);
  }
  return Array.from(paths, decodePath);
}
