import { cacheCalls } from "@revtrace/core/internal";
import { z } from "zod";
import type { RepositoryName } from "../change.ts";
import { ForgeError, isStatus } from "../errors.ts";
import { Account, type GiteaClient, toPath } from "./client.ts";

const WRITING = ["write", "admin", "owner"];

const Access = z.object({ permission: z.string() });
const Team = Access.extend({ id: z.int(), units_map: z.record(z.string(), z.string()).nullish() });

const writesCode = ({ permission, units_map }: z.infer<typeof Team>): boolean =>
  WRITING.includes(units_map?.["repo.code"] ?? (permission === "write" ? "none" : permission));

function unlessHidden(error: unknown): undefined {
  if (!isStatus(error, 403, 404)) throw error;
}

/**
 * Says whether someone may write to the code, and throws where the token can't tell.
 *
 * No one request does. A user's permission is shown only to admins, and leaves out what a team
 * grants by unit. Anyone sees the possible assignees, but those include a read-only team's members.
 */
export function createWriterCheck(
  client: GiteaClient,
  repository: RepositoryName,
): (login: string) => Promise<boolean> {
  const path = toPath(repository);
  const listAssignees = cacheCalls(() =>
    client.list(`${path}/assignees`, Account, "the assignees"),
  );
  const listTeams = cacheCalls(() =>
    client.list(`${path}/teams`, Team, "the teams").catch((error: unknown) => {
      // Its answer for a repository that no organisation owns.
      if (isStatus(error, 405)) return [];
      throw error;
    }),
  );
  const listMembers = cacheCalls((team: number) =>
    client.listPages(`/teams/${team}/members`, Account, "a team's members").catch(unlessHidden),
  );

  async function readPermission(username: string): Promise<string | undefined> {
    const route = `GET ${path}/collaborators/{username}/permission`;
    const reply = await client.request(route, { username }).catch(unlessHidden);
    return reply && client.checkReply(Access, reply.data, "a permission").permission;
  }

  return async (login) => {
    const isThem = (account: { login: string }): boolean => account.login === login;
    const permission = await readPermission(login);
    if (permission && WRITING.includes(permission)) return true;
    if (!(await listAssignees()).some(isThem)) return false;
    const teams = await listTeams();
    if (teams.every(writesCode)) return true;
    const writers = await Promise.all(teams.filter(writesCode).map(({ id }) => listMembers(id)));
    if (writers.some((members) => members?.some(isThem))) return true;
    if (permission && !writers.includes(undefined)) return false;
    throw new ForgeError(
      "refused",
      `The repository has a team that can't write, and ${client.names.name} doesn't show this token whether ${login} can. Use a token with the scope read:organization, of an account that is in their team or owns the organisation.`,
    );
  };
}
