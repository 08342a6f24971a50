import { type FileDiff, parseDiff } from "@revtrace/core";
import { z } from "zod";

/** One changed file, as much of it as the host showed. */
export interface ForgeFile
  extends Pick<FileDiff, "path" | "previousPath" | "change" | "additions" | "deletions"> {
  /** Git's lines before the hunks. Null when the file comes from a list, or is called binary. */
  header: string | null;
  /** Empty when the file has none, or the host withheld them. */
  hunks: string;
  /** The id of the content that the hunks lead to, or its start. */
  blob: string;
}

export interface ForgeDiff {
  files: ForgeFile[];
  /** False when the change may have more files than these. */
  complete: boolean;
  /** The host's name, for messages about what it left out. */
  shownBy: string;
}

/** One entry for each section of a diff that git printed. A change of file type has two. */
export function splitSections(diff: string): (ForgeFile & { header: string; binary: boolean })[] {
  return diff.split(/(?<=\n)(?=diff --git )/).flatMap((section) => {
    const end = section.indexOf("\n@@ ") + 1 || section.length;
    const [header, hunks] = [section.slice(0, end), section.slice(end)];
    const blob = /^index \w+\.\.(\w+)/m.exec(header)?.[1] ?? "";
    return parseDiff(section).files.map((file) => ({ ...file, header, hunks, blob }));
  });
}

export const DiffText = z.string().regex(/^(?:diff --git |$)/, "not a diff");

/** A NUL byte, or the change's own `.gitattributes`, can make a host call source code binary. */
export function parseShownDiff(diff: string): ForgeFile[] {
  return splitSections(diff).map((file) => (file.binary ? { ...file, header: null } : file));
}

export const countFiles = (files: readonly ForgeFile[]): number =>
  new Set(files.map(({ path }) => path)).size;
