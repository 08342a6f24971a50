import type { FileDescription } from "./diff/file-description.ts";

/** Read-only access to the repository around a change. */
export interface Workspace {
  /** A text file before (`base`) or after (`head`) the change; null when there is none. */
  readFile(path: string, revision: "base" | "head"): Promise<string | null>;
  /** Where a symlink in the base revision points; null when there is none. No read follows it. */
  readBaseLink?(path: string): Promise<string | null>;
  /** The base revision's files and symlinks under every folder of this name, such as `.cursor/rules`. */
  listBaseFolders?(name: string): Promise<string[]>;
  /** What a path holds, which `readFile` can't tell. Undefined for a binary, or for nothing. */
  describeFile?(path: string, revision: "base" | "head"): Promise<FileDescription | undefined>;
  /**
   * A source file of an installed package, which neither revision holds, with the path that links
   * lead to. Null for any other file.
   */
  readDependency?(path: string): Promise<{ path: string; text: string } | null>;
  /** The paths of the source files of the installed package with this name. */
  listDependency?(name: string): Promise<string[]>;
  /** The paths of the files in the revision under review. */
  listFiles(): Promise<string[]>;
  /** The lines of the revision under review that hold any of the texts, by path and then line. */
  search(query: SearchQuery): Promise<SearchResult>;
  /**
   * Those of the paths that a search looks into, each with an id that changes whenever its content
   * does, or null if there is none. Without it, all are searched and none has an id.
   */
  identifySearchable?(paths: readonly string[]): Promise<Map<string, string | null>>;
  /**
   * Which of these paths hold generated or vendored code. Only the base revision decides, so a
   * change can't exempt itself from review.
   */
  exemptions(paths: readonly string[]): Promise<Map<string, Exemption>>;
}

export type Exemption = "generated" | "vendored";

export interface SearchQuery {
  /** Matched as they are, not as patterns. */
  texts: readonly string[];
  wholeWords?: boolean | undefined;
  /** Files or folders to look in; all by default. */
  paths?: readonly string[] | undefined;
  /** Endings, such as `.py`, one of which a file's name must have. */
  extensions?: readonly string[] | undefined;
  /** A text on more lines than this gets no matches, and is named in `commonTexts`. */
  commonAbove?: number | undefined;
  limit: number;
}

export interface SearchResult {
  /** A very long line is cut. */
  matches: { path: string; line: number; text: string }[];
  /** There were more than `limit`. */
  truncated: boolean;
  commonTexts?: string[] | undefined;
  /** Says what could not be searched, so that finding nothing proves nothing. */
  caveat?: string | undefined;
}
