import { isAbsolute, relative, sep } from "node:path";

/** The path as git writes it, or undefined when it leads out of `root`. */
export function pathWithin(root: string, absolutePath: string): string | undefined {
  const path = relative(root, absolutePath);
  const parts = path.split(sep);
  return parts[0] === ".." || isAbsolute(path) ? undefined : parts.join("/");
}
