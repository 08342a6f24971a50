import { type FileDiff, parseDiff } from "@revtrace/core";
import { z } from "zod";

/** One changed file, as much of it as GitHub showed. */
export interface ForgeFile
  extends Pick<FileDiff, "path" | "previousPath" | "change" | "additions" | "deletions"> {
  /** Git's lines before the hunks. Null when the file comes from a list, or is called binary. */
  header: string | null;
  /** Empty when the file has none, or GitHub withheld them. */
  hunks: string;
  /** The id of the content that the hunks lead to, or its start. */
  blob: string;
}

export interface ForgeDiff {
  files: ForgeFile[];
  /** False when the change may have more files than these. */
  complete: boolean;
}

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

export const DiffText = z.string().regex(/^(?:diff --git |$)/, "not a diff");

const CHANGES = {
  added: "added",
  removed: "deleted",
  modified: "modified",
  renamed: "renamed",
  copied: "copied",
  changed: "modified",
  unchanged: "modified",
} as const;

export function fileOfListed(listed: ListedFile): ForgeFile {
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

/** One entry for each section of a diff that git printed. A change of file type has two. */
export function sectionsOf(diff: string): (ForgeFile & { header: string; binary: boolean })[] {
  return diff.split(/(?<=\n)(?=diff --git )/).flatMap((section) => {
    const end = section.indexOf("\n@@ ") + 1 || section.length;
    const [header, hunks] = [section.slice(0, end), section.slice(end)];
    const blob = /^index \w+\.\.(\w+)/m.exec(header)?.[1] ?? "";
    return parseDiff(section).files.map((file) => ({ ...file, header, hunks, blob }));
  });
}

/** A NUL byte, or the change's own `.gitattributes`, can make GitHub call source code binary. */
export function filesOfDiff(diff: string): ForgeFile[] {
  return sectionsOf(diff).map((file) => (file.binary ? { ...file, header: null } : file));
}

export const countFiles = (files: readonly ForgeFile[]): number =>
  new Set(files.map(({ path }) => path)).size;
