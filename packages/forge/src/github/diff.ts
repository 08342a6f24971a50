import { z } from "zod";
import type { ForgeFile } from "../diff/forge-diff.ts";

export const ListedFile = z.object({
  sha: z.string().nullish(),
  filename: z.string().min(1),
  previous_filename: z.string().nullish(),
  status: z.enum(["added", "removed", "modified", "renamed", "copied", "changed", "unchanged"]),
  additions: z.int(),
  deletions: z.int(),
  patch: z.string().nullish(),
});
export type ListedFile = z.infer<typeof ListedFile>;

const CHANGES = {
  added: "added",
  removed: "deleted",
  modified: "modified",
  renamed: "renamed",
  copied: "copied",
  changed: "modified",
  unchanged: "modified",
} as const;

export function toForgeFile(listed: ListedFile): ForgeFile {
  const { filename, status, additions, deletions } = listed;
  const patch = listed.patch ?? "";
  const count = (sign: string): number => patch.split(`\n${sign}`).length - 1;
  const whole = patch !== "" && count("+") === additions && count("-") === deletions;
  return {
    path: filename,
    previousPath: listed.previous_filename ?? null,
    change: CHANGES[status],
    additions,
    deletions,
    header: null,
    blob: listed.sha ?? "",
    hunks: whole ? patch.replace(/\n?$/, "\n") : "",
  };
}
