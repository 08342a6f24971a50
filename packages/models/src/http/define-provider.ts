import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { nonBlank, type Provider } from "../provider.ts";
import { chooseBaseUrl } from "./base-url.ts";
import type { Client } from "./clients/client.ts";
import { findKeyProblem, readKey } from "./keys.ts";
import type { Service } from "./service.ts";

/** Each client needs an optional peer, so that users install only the providers that they call. */
export interface ClientLoader {
  peer: string;
  load(): Promise<{ client: Client }>;
}

export function defineHttpProvider<const Name extends string>(
  service: Service<Name> & { client: ClientLoader },
): Provider<Name> {
  const { name, hosted, keyVariables, urlVariable, modelVariable, defaultModel } = service;
  return {
    name,
    secretVariables: keyVariables,
    otherVariables: modelVariable ? [urlVariable, modelVariable] : [urlVariable],
    suggestedVariable: hosted ? keyVariables[0] : undefined,
    hasCredentials: (env) => readKey(service, env) !== undefined,
    // A secret that CI withholds arrives as an empty variable, which shows that the server has a key.
    needsCredentials: (env) => hosted || keyVariables.some((key) => env[key] !== undefined),
    checkCredentials(env) {
      const key = readKey(service, env);
      const problem = findKeyProblem(service, key);
      if (problem) throw new InputError(problem);
      return key?.variable;
    },
    choose: (request, env) => ({
      id: nonBlank(request.model) ?? nonBlank(modelVariable && env[modelVariable]) ?? defaultModel,
      baseUrl: chooseBaseUrl(service, nonBlank(request.baseUrl), env),
    }),
    async connect(choice, env) {
      const baseUrl = choice.baseUrl ?? service.defaultUrl;
      if (!baseUrl) throw new InputError(phrase`Provider ${name} needs ${setting.baseUrl}.`);
      const target = { service, id: choice.id, baseUrl, key: readKey(service, env) };
      const [{ connectOverHttp }, { client }] = await Promise.all([
        import("./connect.ts"),
        loadClient(name, service.client),
      ]);
      return connectOverHttp(client, target, choice);
    },
  };
}

function loadClient(provider: string, { peer, load }: ClientLoader): Promise<{ client: Client }> {
  return load().catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND" || !error.message.includes(peer)) throw error;
    throw new InputError(`Provider ${provider} needs its client. Run: npm install ${peer}`);
  });
}
