import { join } from "node:path";
import { findOrigin } from "@revtrace/engine/internal";
import type { Repository } from "@revtrace/workspace";
import type { Cli } from "../io.ts";
import { isTaken } from "./new-file.ts";

/** The variables that configure each kind of host, and what a repository there may hold. */
const SIGNS = [
  { kind: "gitlab", variables: ["GITLAB_URL", "GITLAB_HOST"], path: ".gitlab-ci.yml" },
  { kind: "forgejo", variables: ["FORGEJO_URL"], path: ".forgejo" },
  { kind: "gitea", variables: ["GITEA_URL"], path: ".gitea" },
] as const;

export type HostKind = "github" | (typeof SIGNS)[number]["kind"];

/** A company's server may have any name, so the variables and the repository's files count too. */
export async function findHostKind({ env }: Cli, repository: Repository): Promise<HostKind> {
  const host = (await findOrigin(repository))?.host;
  if (!host || host.includes("github")) return "github";
  const isNamedBy = (variable: string) => env[variable]?.split(/[/:]/).includes(host);
  const found =
    SIGNS.find(({ variables }) => variables.some(isNamedBy)) ??
    SIGNS.find(({ kind }) => host.includes(kind)) ??
    SIGNS.find(({ path }) => isTaken(join(repository.root, path)));
  return found?.kind ?? "github";
}
