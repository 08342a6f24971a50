import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import { unlessMissing } from "../errors.ts";
import { applyFeedback } from "../plan/feedback.ts";
import type { SigningOptions } from "../plan/marker.ts";
import { type HostReply, type OwnComment, type Posted, parsePosted } from "../plan/posted.ts";
import { Account, FULL_PAGES, type GitLabClient, readOwnAccount, toProject } from "./client.ts";
import { toPageUrl } from "./merge-request.ts";

const DEVELOPER = 30;

/** How GitLab names the accounts of access tokens and services. A note doesn't say more. */
const BOT_NAME = /^(?:project|group)_\d+_bot|^service_account_|^GitLabDuo$/;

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
  return applyFeedback(await readComments(client, ref, signing, userIds), {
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

/** Finds our comments by marker and author, since anyone can paste a marker. Adds to `userIds` those who replied. */
export async function readComments(
  client: GitLabClient,
  pullRequest: ChangeRef,
  { secret }: SigningOptions,
  userIds = new Map<string, number>(),
): Promise<Posted> {
  const readAt = Date.now();
  const signer = { pullRequest, secret };
  if (!client.hasToken) return parsePosted([], [], signer, readAt);

  const account = await readOwnAccount(client);
  const all = await client.call(z.array(Discussion), "the comments", ({ discussions }) =>
    discussions.all(toProject(pullRequest), pullRequest.number, FULL_PAGES),
  );
  const toReply = ({ id, body, author, system }: z.infer<typeof Note>): HostReply[] => {
    if (system || !author) return [];
    const { username: login } = author;
    userIds.set(login, author.id);
    return [{ id, body, login, isOwn: author.id === account.id, isBot: BOT_NAME.test(login) }];
  };
  const own = all.flatMap(({ id: nodeId, notes: [first, ...later] }): OwnComment[] => {
    if (!first || first.system || first.author?.id !== account.id) return [];
    const url = toNoteUrl(client, pullRequest, first.id);
    const replies = later.flatMap(toReply);
    return [{ commentId: first.id, nodeId, url, body: first.body, thumbsDown: null, replies }];
  });
  // A reply turns the summary into a thread too, so only the markers tell the two kinds apart.
  return parsePosted(own, own, signer, readAt);
}
