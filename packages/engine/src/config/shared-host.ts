import { InputError } from "@revtrace/core";
import { FORGES, type ForgeKind } from "@revtrace/forge/internal";
import type { Repository } from "@revtrace/workspace";
import { ORIGIN_KEY, parseHostedName } from "../stores/scope.ts";

/**
 * The configured host that a clone's origin is on. Failing that, as behind an alias for SSH, the
 * only one whose address is set. The origin only picks among them: it is never requested.
 */
export async function findForgeOfClone(
  repository: Repository | undefined,
  env: NodeJS.ProcessEnv,
): Promise<ForgeKind> {
  const origin = (await repository?.settings([ORIGIN_KEY]))?.get(ORIGIN_KEY) ?? "";
  const hosting = FORGES.find((kind) => isOn(origin, kind.readHost(env)?.webUrl));
  if (hosting) return hosting;
  const [only, another] = FORGES.filter(({ hostVariable }) => env[hostVariable]?.trim());
  if (only && !another) return only;
  const variables = FORGES.map(({ hostVariable }) => hostVariable).join(", ");
  throw new InputError(
    `The config extends one in another repository, but no origin here is on a configured host. Set one of ${variables} to the host that has it.`,
  );
}

function isOn(origin: string, webUrl: string | undefined): boolean {
  if (!webUrl) return false;
  const web = new URL(webUrl);
  if (/^https?:/.test(origin)) return URL.parse(origin)?.host === web.host;
  // SSH has a port of its own, and on GitHub and GitLab a second name too.
  const hostname = parseHostedName(origin)?.split("/", 1)[0];
  return hostname?.replace(/^(?:alt)?ssh\./, "") === web.hostname;
}
