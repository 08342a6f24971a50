import { glob, lstat, readFile, realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import { formatList } from "@revtrace/core/internal";
import { pathWithin } from "../path-within.ts";
import { decode } from "../text.ts";
import { IncompleteCheckError } from "./check.ts";

const MAX_REPORT_BYTES = 100_000_000;

export interface Report {
  /** What messages call it. */
  name: string;
  text: string;
}

interface Stamp {
  pattern: string;
  size: number;
  /** No tool can set it back, as one can the time of the last write. */
  changedAt: bigint;
}

/** Call it before the command. What it returns reads the reports, and throws unless all are new. */
export async function watchReports(
  root: string,
  patterns: readonly string[],
): Promise<() => Promise<Report[]>> {
  const before = await stampFiles(root, patterns);
  return async () => {
    const after = await stampFiles(root, patterns);
    const missing = patterns.filter((one) => !after.some(([, { pattern }]) => pattern === one));
    if (missing.length > 0) {
      throw new IncompleteCheckError(
        `It wrote no report at ${formatList(missing)}. Make it write one, or correct \`report\` in revtrace.yaml.`,
      );
    }
    const [earlier, files] = [new Map(before), [...new Map(after)]];
    const stale = files.filter(([path, now]) => earlier.get(path)?.changedAt === now.changedAt);
    if (stale.length > 0) {
      throw new IncompleteCheckError(
        `This run did not write ${formatList(stale.map(([path]) => path))}. Have the command delete its old reports first, or narrow \`report\` in revtrace.yaml.`,
      );
    }
    if (files.reduce((sum, [, { size }]) => sum + size, 0) > MAX_REPORT_BYTES) {
      throw new IncompleteCheckError(
        `Its reports take over ${MAX_REPORT_BYTES / 1e6} MB. Leave the tests' output out of them.`,
      );
    }
    const reports: Report[] = [];
    for (const [name] of files)
      reports.push({ name, text: decode(await readFile(join(root, name))) });
    return reports;
  };
}

/** The regular files inside `root` that fit each pattern, in a steady order. */
async function stampFiles(root: string, patterns: readonly string[]): Promise<[string, Stamp][]> {
  const realRoot = await realpath(root);
  const exclude = (path: string): boolean => basename(path) === "node_modules";
  const stamps: [string, Stamp][] = [];
  for (const pattern of patterns) {
    for await (const found of glob(pattern, { cwd: root, exclude })) {
      const file = join(root, found);
      const stats = await lstat(file, { bigint: true });
      const path = stats.isFile() && pathWithin(realRoot, await realpath(file));
      if (path)
        stamps.push([path, { pattern, size: Number(stats.size), changedAt: stats.ctimeNs }]);
    }
  }
  return stamps.sort(([a], [b]) => Number(a > b) - Number(a < b));
}
