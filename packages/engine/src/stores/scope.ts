import type { Repository } from "@revtrace/workspace";

/** The scope of diffs that are reviewed outside any repository. */
export const NO_REPOSITORY = "";

const NAME_KEY = "revtrace.repository";
export const ORIGIN_KEY = "remote.origin.url";

/** The name that a repository's entries are kept under. It is the same wherever a clone lies. */
export async function findScope(repository: Repository | undefined): Promise<string> {
  if (!repository) return NO_REPOSITORY;
  const settings = await repository.settings([NAME_KEY, ORIGIN_KEY]);
  const name = settings.get(NAME_KEY) ?? "";
  // The remote comes before the first commit, because a shallow clone has no fixed one.
  return (
    // It may have been given as a remote's URL, which can hold a token.
    (name.includes("@") || name.includes("://") ? parseHostedName(name) : name.toLowerCase()) ||
    parseHostedName(settings.get(ORIGIN_KEY) ?? "") ||
    (await repository.firstCommit()) ||
    repository.commonDir
  );
}

export async function findOrigin(
  repository: Repository,
): Promise<{ host: string; name: string } | undefined> {
  const url = (await repository.settings([ORIGIN_KEY])).get(ORIGIN_KEY);
  const [host, ...path] = parseHostedName(url ?? "")?.split("/") ?? [];
  return host ? { host, name: path.join("/") } : undefined;
}

/** `host/owner/name`, by any protocol and without credentials. Undefined for a folder. */
export function parseHostedName(remote: string): string | undefined {
  const scpStyle = /^([^/\\:]{2,}):(?!\/\/)\/?(.*)$/;
  const url = URL.parse(remote.replace(scpStyle, "ssh://$1/$2"));
  if (!url?.hostname) return undefined;
  return `${url.hostname}${url.pathname.replace(/(\.git)?\/?$/, "")}`.toLowerCase();
}
