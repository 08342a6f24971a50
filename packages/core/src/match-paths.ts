import ignore from "ignore";

export type PathTest = (path: string) => boolean;

/** Whether a path fits any of a config's patterns, which are matched as in `.gitignore`. */
export function matchPaths(patterns: readonly string[]): PathTest {
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    patterns.map((pattern) => pattern.replace(/^\.\//, "/")),
  );
  return (path) => path !== "" && matcher.ignores(path);
}
