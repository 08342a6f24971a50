import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import type { ForgeDiff, ForgeFile } from "../diff/forge-diff.ts";
import { isStatus } from "../errors.ts";
import { type GitLabClient, toProject } from "./client.ts";
import { GITLAB } from "./host.ts";

const FileReply = z.object({
  old_path: z.string(),
  new_path: z.string(),
  new_file: z.boolean(),
  deleted_file: z.boolean(),
  diff: z.string().nullish(),
  collapsed: z.boolean().nullish(),
  too_large: z.boolean().nullish(),
});
type FileReply = z.infer<typeof FileReply>;

const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

/** What GitLab cuts, collapses or fails to list is left to git or the trees. */
export async function readDiff(
  client: GitLabClient,
  ref: ChangeRef,
  changesCount: string | null | undefined,
): Promise<ForgeDiff> {
  const listed = await client
    .call(z.array(FileReply), "the changed files", ({ mergeRequests }) =>
      mergeRequests.allDiffs(toProject(ref), ref.number, { perPage: 30 }),
    )
    .catch((error: unknown) => {
      // Releases before 15.7 have no such list, and a large one can time out.
      if (!isStatus(error, 404, 500)) throw error;
      return [];
    });
  const complete = listed.length > 0 && String(listed.length) === changesCount;
  return { files: listed.map(toFile), complete, shownBy: GITLAB.name };
}

function toFile(file: FileReply): ForgeFile {
  const isRenamed = file.old_path !== file.new_path;
  const kept = isRenamed ? "renamed" : "modified";
  const text = file.collapsed || file.too_large ? "" : (file.diff ?? "");
  const hunks = isWhole(text) ? text.replace(/\n?$/, "\n") : "";
  return {
    path: file.new_path,
    previousPath: isRenamed ? file.old_path : null,
    change: file.new_file ? "added" : file.deleted_file ? "deleted" : kept,
    additions: hunks.split("\n+").length - 1,
    deletions: hunks.split("\n-").length - 1,
    header: null,
    hunks,
    // GitLab doesn't name the content, so wherever git has the commits, git's hunks are used.
    blob: "",
  };
}

/** Whether the text is hunks, each with as many lines as its header says. */
function isWhole(text: string): boolean {
  return text.split(/\n(?=@@ )/).every((hunk) => {
    const [header, before = "1", after = "1"] = HUNK_HEADER.exec(hunk) ?? [];
    const counts = [hunk.split(/\n[ -]/).length - 1, hunk.split(/\n[ +]/).length - 1];
    return header && counts[0] === Number(before) && counts[1] === Number(after);
  });
}
