import type { Repository } from "@revtrace/workspace";
import { gitIn } from "@revtrace/workspace/unpublished/git";

/** The scope of diffs that are reviewed outside any repository. */
export const NO_REPOSITORY = "";

const NAMING_KEYS = "^(revtrace\\.repository|remote\\.origin\\.url)$";

/** The name that a repository's entries are kept under. It is the same wherever a clone lies. */
export async function scopeOf(repository: Repository | undefined): Promise<string> {
  if (!repository) return NO_REPOSITORY;
  const ask = async (...args: string[]): Promise<string> =>
    (await gitIn(repository.root).run(args, { allowExits: [1, 128] })).toString().trim();
  const settings = await ask("config", "--local", "--includes", "--get-regexp", NAMING_KEYS);
  const setting = (key: string): string =>
    settings
      .split("\n")
      .findLast((line) => line.startsWith(`${key} `))
      ?.slice(key.length + 1) ?? "";
  // The remote comes before the first commit, because a shallow clone has no fixed one.
  return (
    setting("revtrace.repository").toLowerCase() ||
    hostedNameOf(setting("remote.origin.url")) ||
    (await ask("rev-list", "--max-parents=0", "--first-parent", "HEAD", "--")) ||
    repository.commonDir
  );
}

/** `host/owner/name`, by any protocol and without credentials. Undefined for a folder. */
export function hostedNameOf(remote: string): string | undefined {
  const scpStyle = /^([^/\\:]{2,}):(?!\/\/)\/?(.*)$/;
  const url = URL.parse(remote.replace(scpStyle, "ssh://$1/$2"));
  if (!url?.hostname) return undefined;
  return `${url.hostname}${url.pathname.replace(/(\.git)?\/?$/, "")}`.toLowerCase();
}
