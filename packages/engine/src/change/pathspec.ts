import { isAbsolute, posix, relative, sep } from "node:path";
import { InputError } from "@revtrace/core";

export interface Pathspec {
  /** From the top of the repository; empty for the top itself. */
  path: string;
  excludes: boolean;
  matches(path: string): boolean;
}

const MAGIC = /^:(?:\((?<words>[^)]*)\)|(?<signs>[!^/]*):?)/;
const MAGIC_SIGNS: Record<string, string> = { "!": "exclude", "^": "exclude", "/": "top" };
const WILDCARD = /\\(.)|\*+|\?|\[[!^]?[^\]]+\]|./gs;

/**
 * Reads a path as git does: from `folder`, as a file, a folder or a pattern whose `*` crosses
 * slashes. Git can't be asked, since the change may be a saved diff or a pull request.
 */
export function parsePathspec(
  typed: string,
  { root, folder }: { root: string | undefined; folder: string },
): Pathspec {
  if (typed === "") throw new InputError("A path is empty. For the current folder, give a dot.");
  const { words = "", signs = "" } = MAGIC.exec(typed)?.groups ?? {};
  const magic = [...words.split(",").filter(Boolean), ...[...signs].map((it) => MAGIC_SIGNS[it])];
  if (magic.some((word) => word !== "exclude" && word !== "top")) {
    throw new InputError(`Can't read ${typed}. Of git's magic, only exclude and top are known.`);
  }

  const bare = typed.replace(MAGIC, "");
  const isWhole = root !== undefined && isAbsolute(bare);
  const start = isWhole || magic.includes("top") ? "" : folder;
  const rest = (isWhole ? relative(root, bare) : bare).split(sep).join("/");
  const path = join(start, rest);
  if (path === ".." || path.startsWith("../")) {
    throw new InputError(`${typed} is outside the repository. Give a path inside it.`);
  }
  // The current folder's name is never a pattern.
  const pattern = toPattern(join(start.replace(/[*?[\\]/g, "\\$&"), rest));
  return {
    path,
    excludes: magic.includes("exclude"),
    matches: (file) => path === "" || `${file}/`.startsWith(`${path}/`) || pattern.test(file),
  };
}

function join(folder: string, path: string): string {
  return posix.join(folder, path).replace(/^\.\/?$|\/$/, "");
}

function toPattern(glob: string): RegExp {
  const source = glob.replace(WILDCARD, (piece, escaped?: string) => {
    if (piece.startsWith("*")) return ".*";
    if (piece === "?") return ".";
    if (piece.startsWith("[") && piece !== "[") return piece.replace(/^\[!/, "[^");
    return (escaped ?? piece).replace(/[^\w]/, "\\$&");
  });
  try {
    return new RegExp(`^${source}(?:/|$)`, "s");
  } catch {
    // It may still be a file's name, as app/[user-id] is.
    return /(?!)/;
  }
}
