import { FORGES, type ForgeKind, RepositoryName } from "@revtrace/forge/internal";
import type { Repository } from "@revtrace/workspace";
import { toMilliseconds } from "../settings/settings.ts";
import type { Setup } from "../setup.ts";
import { findOrigin, parseHostedName } from "../stores/scope.ts";
import {
  type DoctorOptions,
  type Outcome,
  passed,
  runCheck,
  type SetupCheck,
  skipped,
} from "./diagnosis.ts";

/** For one request, of which a client makes three before it gives up. */
const TIMEOUT_MS = 3000;

/** A line for each kind of host that has a token or an address. */
export function checkForges(
  setup: Setup,
  repository: Repository | undefined,
  options: DoctorOptions,
): Promise<SetupCheck[]> {
  const isSet = (variable: string): boolean => Boolean(setup.env[variable]?.trim());
  const kinds = FORGES.filter((kind) => [kind.hostVariable, ...kind.tokenVariables].some(isSet));
  const checks = kinds.map((kind) =>
    runCheck(setup, "forge", () => checkForge(setup, kind, repository, options), kind.name),
  );
  const none = skipped("No token is set. Only posting, or a private pull request, needs one.");
  return Promise.all(checks.length > 0 ? checks : [runCheck(setup, "forge", async () => none)]);
}

async function checkForge(
  { env, hurried }: Setup,
  kind: ForgeKind,
  repository: Repository | undefined,
  { signal, timeout }: DoctorOptions,
): Promise<Outcome> {
  const { hostVariable, tokenVariables } = kind;
  const host = kind.readHost(env);
  const variable = tokenVariables.find((name) => env[name]?.trim());
  if (!variable) return skipped(`No token. To post, set ${tokenVariables.join(" or ")}.`);

  const path = host && repository && (await findPathOn(host.webUrl, repository));
  // The token may be for a company's own server, so it goes to no host that is only a default.
  if (!host || !(path || env[hostVariable]?.trim())) {
    return skipped(
      `${variable} is not checked, since nothing names its host. Set ${hostVariable}.`,
    );
  }
  const timeoutMs = toMilliseconds(timeout) ?? TIMEOUT_MS;
  const forge = kind.connect({ env, signal, hurried, timeoutMs, maxWaitSeconds: 0 });
  const [, owner, repo] = /^(.+)\/([^/]+)$/.exec(path ?? "") ?? [];
  const name = RepositoryName.safeParse({ owner, repo }).data;
  const login = await forge.checkToken(name);
  const reads = name ? `, and it may read the ${kind.dialect.noun}s of ${path}` : "";
  return passed(`${host.apiUrl} accepts ${variable}${login ? ` as ${login}` : ""}${reads}.`);
}

/** The origin's OWNER/NAME, if it is on this host. */
async function findPathOn(webUrl: string, repository: Repository): Promise<string | undefined> {
  const origin = await findOrigin(repository);
  const [host, ...folders] = parseHostedName(webUrl)?.split("/") ?? [];
  if (!origin || origin.host !== host) return undefined;
  // An SSH remote lacks the path that the host's pages are under.
  const prefix = `${folders.join("/")}/`;
  return origin.name.startsWith(prefix) ? origin.name.slice(prefix.length) : origin.name;
}
