// What `prepare.ts` hands to `publish.ts`. The latter runs with nothing installed, and so does this.
import { execFileSync } from "node:child_process";

export const RELEASE_FILE = "release.json";
/** Holds the release's commit, under `BUNDLED_REF`. */
export const BUNDLE_FILE = "action.bundle";
export const BUNDLED_REF = "refs/revtrace/release";

export interface Release {
  version: string;
  /** The source commit's child, which adds the Action's bundle. */
  commit: string;
  /** Each comes after those that it depends on. */
  packages: { name: string; tarball: string }[];
}

export function git(args: string[], env: NodeJS.ProcessEnv = {}): string {
  return execFileSync("git", args, { encoding: "utf8", env: { ...process.env, ...env } }).trim();
}

/** The commit of each of origin's version tags, by the tag's name. */
export function remoteTags(): Map<string, string> {
  const lines = git(["ls-remote", "--tags", "origin", "v*"]).matchAll(
    /^(\w+)\trefs\/tags\/([^^\n]+)/gm,
  );
  // An annotated tag is listed twice, and its commit comes second.
  return new Map([...lines].map(([, commit = "", name = ""]) => [name, commit]));
}

export function stop(message: string): never {
  console.error(message);
  process.exit(1);
}
