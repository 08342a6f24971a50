/**
 * Every line that a package manager writes, as patterns. A hunk is too little to parse as JSON,
 * YAML or TOML, but these files put one fact on a line. The first pattern that fits says what the
 * line means, by its named groups; one without groups is understood, and means nothing to us.
 */
export type Format = readonly RegExp[];

export interface Facts {
  /** Present, and empty, on a line that ends one entry and begins the next. */
  starts?: string;
  name?: string;
  /** The real package behind a name that is an alias. */
  alias?: string;
  version?: string;
  /** Where the package comes from: a URL, a path, `name@npm:version`, or empty for the registry. */
  source?: string;
  checksum?: string;
  /** The one file that the checksum is for, when a package has several. */
  file?: string;
  /** Present on a checksum that may stand far below its package's name. */
  distant?: string;
  /** Present on a checksum in a list that doesn't say which file each is for. */
  listed?: string;
  installScript?: string;
  /** Present on a name that the file also lists elsewhere, there without a checksum. */
  repeated?: string;
  /** The part of the line that names other packages, or files that are run. */
  requires?: string;
  /** Present on a package that comes from wherever its section's heading says. */
  inSection?: string;
  /** Present on a source where the registry's own packages are served by a forge. */
  onForge?: string;
}

/** Each pattern must fit a whole line, apart from its indent. */
export function format(...patterns: string[]): Format {
  return patterns.map((pattern) => new RegExp(`^ *(?:${pattern})$`));
}

/** Holds at this indent only, for formats in which a key's meaning depends on its depth. */
export const indented = (spaces: number): string => `(?<=^ {${spaces}})`;

/** Free text, which nothing acts on. */
export const JSON_TEXT = String.raw`"(?:[^"\\]|\\.){0,1000}"`;
export const STARTS = "(?<starts>)";
export const VERSION = String.raw`\d[\w.+!-]{0,100}`;
/** Room for any URL, path or git spec, with the mask that may stand for its password. */
export const SOURCE = String.raw`[\w.:/@%+~#?=&!*[\]-]{1,1000}`;
