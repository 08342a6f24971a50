import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "@revtrace/core";
import { z } from "zod";
import { openWorkspace, readDiff } from "./histories.ts";

const Commit = z.string().regex(/^[\da-f]{40}$/);

const Row = z.object({
  repo: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  pr: z.int(),
  language: z.string(),
  base: Commit,
  head: Commit,
});

export interface LabelledPullRequest extends z.infer<typeof Row> {
  /** Such as `owner/name#12`. */
  name: string;
  /** The clone that holds it. */
  repository: string;
  diff: string;
  workspace: Workspace;
}

/** `folder` holds a clone of each repository in the labels file, named `<owner>+<name>`. */
export async function* labelledPullRequests(
  labelsFile: string,
  folder: string,
): AsyncGenerator<LabelledPullRequest> {
  for (const line of readFileSync(labelsFile, "utf8").trim().split("\n")) {
    const row = Row.parse(JSON.parse(line));
    const { repo, pr, base, head } = row;
    const repository = join(folder, repo.replace("/", "+"));
    const range = { repository, base, head };
    const workspace = await openWorkspace(range);
    yield { ...row, name: `${repo}#${pr}`, repository, diff: readDiff(range), workspace };
  }
}
