import { z } from "zod";
import type { RepositoryName } from "../change.ts";
import { explainRefusal } from "../errors.ts";
import { type GitLabClient, readOwnAccount, toProject } from "./client.ts";
import { GITLAB } from "./host.ts";

/** See `Forge.checkToken`. */
export async function checkToken(
  client: GitLabClient,
  repository: RepositoryName | undefined,
): Promise<string> {
  const explain = (what: string) => (error: unknown) => explainRefusal(error, GITLAB, client, what);
  const { username } = await readOwnAccount(client).catch(explain("the token's account"));
  if (repository) {
    const projectId = toProject(repository);
    const what = `the merge requests of ${projectId}`;
    // Asking for one by its number keeps the list to a page.
    await client
      .call(z.array(z.unknown()), what, (api) => api.mergeRequests.all({ projectId, iids: [1] }))
      .catch(explain(what));
  }
  return username;
}
