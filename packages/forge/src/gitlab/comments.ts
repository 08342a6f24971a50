import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import { unlessMissing } from "../errors.ts";
import type { SigningOptions } from "../plan/marker.ts";
import { type OwnComment, type Posted, parsePosted } from "../plan/posted.ts";
import { applyThumbsDown } from "../plan/thumbs.ts";
import { Account, FULL_PAGES, type GitLabClient, readOwnAccount, toProject } from "./client.ts";
import { toPageUrl } from "./merge-request.ts";

const DEVELOPER = 30;

const Note = z.object({
  id: z.int(),
  body: z.string(),
  author: Account.nullable(),
  system: z.boolean().default(false),
});
const Discussion = z.object({ id: z.string(), notes: z.array(Note) });
const Award = z.object({ name: z.string(), user: Account });
const Member = z.object({ access_level: z.int() });

export function toNoteUrl({ host }: GitLabClient, ref: ChangeRef, noteId: number): string {
  return `${toPageUrl(host, ref)}#note_${noteId}`;
}

export async function readPosted(
  client: GitLabClient,
  ref: ChangeRef,
  signing: SigningOptions,
): Promise<Posted> {
  const project = toProject(ref);
  const userIds = new Map<string, number>();
  return applyThumbsDown(await readComments(client, ref, signing), {
    async listThumbsDown(noteId) {
      const awards = await client.call(z.array(Award), "the reactions", ({ emoji }) =>
        emoji.all(project, ref.number, noteId, FULL_PAGES),
      );
      const users = awards.flatMap(({ name, user }) => (name.startsWith("thumbsdown") ? user : []));
      for (const { username, id } of users) userIds.set(username, id);
      return users.map(({ username }) => username);
    },
    async mayWrite(username) {
      const member = await client
        .call(Member, "a member's role", ({ members }) =>
          members.show(project, userIds.get(username) ?? 0, { includeInherited: true }),
        )
        .catch(unlessMissing);
      return (member?.access_level ?? 0) >= DEVELOPER;
    },
  });
}

/** Finds our comments by marker and author, since anyone can paste a marker. */
export async function readComments(
  client: GitLabClient,
  pullRequest: ChangeRef,
  { secret }: SigningOptions,
): Promise<Posted> {
  const readAt = Date.now();
  const signer = { pullRequest, secret };
  if (!client.hasToken) return parsePosted([], [], signer, readAt);

  const account = await readOwnAccount(client);
  const all = await client.call(z.array(Discussion), "the comments", ({ discussions }) =>
    discussions.all(toProject(pullRequest), pullRequest.number, FULL_PAGES),
  );
  const own = all.flatMap(({ id: nodeId, notes: [first] }): OwnComment[] => {
    if (!first || first.system || first.author?.id !== account.id) return [];
    const url = toNoteUrl(client, pullRequest, first.id);
    return [{ commentId: first.id, nodeId, url, body: first.body, thumbsDown: null }];
  });
  // A reply turns the summary into a thread too, so only the markers tell the two kinds apart.
  return parsePosted(own, own, signer, readAt);
}
