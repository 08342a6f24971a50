import { z } from "zod";
import type { RepositoryName } from "../change.ts";
import { explainRefusal, isStatus } from "../errors.ts";
import type { HostNames } from "../host.ts";
import type { RestClient } from "./client.ts";

const Account = z.object({ login: z.string() });

/** See `Forge.checkToken`. */
export async function checkToken(
  client: RestClient,
  names: HostNames,
  repository: RepositoryName | undefined,
  readLogin = readAnyLogin,
): Promise<string | undefined> {
  const explain = (what: string) => (error: unknown) => explainRefusal(error, names, client, what);
  const login = await readLogin(client).catch(explain("the token's account"));
  if (repository) {
    const name = `${repository.owner}/${repository.repo}`;
    await client
      .request(`GET /repos/${name}/pulls`, { per_page: 1, limit: 1 })
      .catch(explain(`the pull requests of ${name}`));
  }
  return login;
}

async function readAnyLogin(client: RestClient): Promise<string | undefined> {
  try {
    const { data } = await client.request("GET /user");
    return client.checkReply(Account, data, "the token's account").login;
  } catch (error) {
    // An app's token, such as a workflow's, is valid and has no user.
    if (isStatus(error, 403) && /by integration/.test(error.message)) return undefined;
    throw error;
  }
}
