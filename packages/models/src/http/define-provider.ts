import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { type Environment, type ModelSettings, nonBlank, type Provider } from "../provider.ts";
import { chooseAddress, findQuerySecrets, revealQuery } from "./access/base-url.ts";
import { findHeaderSecrets, readHeaders } from "./access/headers.ts";
import { findKeyProblem, readKey } from "./access/keys.ts";
import type { Client } from "./clients/client.ts";
import type { Service, Target } from "./service.ts";

/** Each client needs optional peers, so that users install only the providers that they call. */
export interface ClientLoader {
  peers: string[];
  load(): Promise<{ client: Client }>;
}

/** Masking a shorter value, such as `true` or a team's name, would garble other text. */
const SHORTEST_SECRET = 8;

export function defineHttpProvider<const Name extends string>(
  service: Service<Name> & { client: ClientLoader | ((model: string) => ClientLoader) },
): Provider<Name> {
  const { name, hosted, cloud, keyVariables, urlVariable, headersVariable, modelVariable } =
    service;
  return {
    name,
    secretVariables: keyVariables,
    otherVariables: [urlVariable, headersVariable, ...(modelVariable ? [modelVariable] : [])],
    ambientVariables: cloud?.variables,
    findOtherSecrets: (env, baseUrl) => findOtherSecrets(service, env, [baseUrl]),
    suggestedVariable: hosted && !cloud ? keyVariables[0] : undefined,
    signsInWith: cloud?.chain,
    // A cloud's variables are in many shells, for other work.
    hasCredentials: (env) => !cloud && readKey(service, env) !== undefined,
    // A secret that CI withholds arrives as an empty variable, which shows that the server has a key.
    needsCredentials: (env) =>
      hosted
        ? !cloud
        : keyVariables.some((key) => env[key] !== undefined) && !nonBlank(env[headersVariable]),
    checkCredentials(env) {
      const key = readKey(service, env);
      const problem = findKeyProblem(service, key);
      if (problem) throw new InputError(problem);
      return key?.variable;
    },
    choose(request, env) {
      const address = chooseAddress(service, nonBlank(request.baseUrl), env);
      const id =
        nonBlank(request.model) ??
        service.findModelInUrl?.(address.baseUrl ?? "") ??
        nonBlank(modelVariable && env[modelVariable]);
      return { id: id ?? service.defaultModel, ...address };
    },
    async connect(choice, env) {
      const target = toTarget(service, choice, env);
      const loader = "load" in service.client ? service.client : service.client(target.model);
      const [{ connectOverHttp }, { client }] = await Promise.all([
        import("./connect.ts"),
        loadClient(name, loader),
      ]);
      return connectOverHttp(client, { ...target, adapt: client.adapter?.(target) }, choice);
    },
  };
}

function findOtherSecrets(
  { urlVariable, headersVariable, cloud }: Service,
  env: Environment,
  urls: (string | undefined)[],
): string[] {
  return [
    ...[env[urlVariable], ...urls].flatMap(findQuerySecrets),
    ...findHeaderSecrets(env[headersVariable]),
    ...(cloud?.secretVariables ?? []).map((variable) => env[variable]?.trim() ?? ""),
  ].filter((value) => value.length >= SHORTEST_SECRET);
}

function toTarget(service: Service, choice: ModelSettings, env: Environment): Target {
  const { name, defaultUrl } = service;
  const ownUrl = (): string | null =>
    typeof defaultUrl === "function" ? defaultUrl(env) : defaultUrl;
  const baseUrl = choice.baseUrl?.split("?")[0] ?? ownUrl();
  if (!baseUrl) throw new InputError(phrase`Provider ${name} needs ${setting.baseUrl}.`);
  const query = revealQuery(service, choice, env);
  return {
    service,
    id: choice.id,
    model: choice.baseModel ?? choice.id,
    baseUrl,
    isOwnAddress: choice.baseUrl === null,
    query,
    env,
    key: readKey(service, env),
    headers: readHeaders(service, choice.baseUrl, env),
    secrets: new Set(findOtherSecrets(service, env, [baseUrl + query])),
  };
}

function loadClient(provider: string, { peers, load }: ClientLoader): Promise<{ client: Client }> {
  return load().catch((error: NodeJS.ErrnoException) => {
    const isPeer = peers.some((peer) => error.message.includes(peer));
    if (error.code !== "ERR_MODULE_NOT_FOUND" || !isPeer) throw error;
    throw new InputError(
      `Provider ${provider} needs its client. Run: npm install ${peers.join(" ")}`,
    );
  });
}
