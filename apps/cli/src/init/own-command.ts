import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Cli } from "../io.ts";

/** The words that start this copy of Revtrace, or undefined if `revtrace` is on the PATH. */
export function findOwnCommand({ env, bundleFolder }: Cli): string[] | undefined {
  // npm adds these folders only for as long as its own command runs.
  const folders = (env.PATH ?? "").split(delimiter).filter((each) => !/node_modules/.test(each));
  if (!bundleFolder || folders.some((each) => existsSync(join(each, "revtrace")))) return undefined;
  return [process.execPath, join(bundleFolder, "bin.js")];
}
