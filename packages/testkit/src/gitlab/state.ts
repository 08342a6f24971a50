import { createHash } from "node:crypto";
import type { Forge } from "../forge/state.ts";
import type { Position } from "./position.ts";
import { extractQuickActions } from "./quick-actions.ts";

export const ROLES = { guest: 10, reporter: 20, developer: 30, maintainer: 40 };

export const DEFAULT_LIMITS = {
  /** Past this, the list of files just ends. */
  files: 1_000,
  /** Past this, a file's diff is empty and takes no comment. */
  patchLines: 3_000,
  pageSize: 100,
};

export interface GitLabNote {
  id: number;
  author: string;
  body: string;
  awards: { username: string; name: string }[];
}

export interface GitLabDiscussion {
  id: string;
  iid: number;
  /** Null for one that stands on no line. */
  position: Position | null;
  resolved: boolean;
  notes: GitLabNote[];
}

/** What GitLab keeps beyond the repository, the tokens and the requests, which `Forge` has. */
export interface GitLabState {
  /** Such as `/gitlab`, or "". */
  subPath: string;
  limits: typeof DEFAULT_LIMITS;
  members: Record<string, keyof typeof ROLES>;
  /** An account's id is its place here, from 1. */
  usernames: string[];
  discussions: GitLabDiscussion[];
  /** Every quick action that a note has run. */
  quickActions: string[];
  /** How many more times a merge request is shown with no diff yet. */
  unprepared: number;
}

export const sha1 = (text: string): string => createHash("sha1").update(text).digest("hex");

export function toAccount(state: GitLabState, username: string): { id: number; username: string } {
  if (!state.usernames.includes(username)) state.usernames.push(username);
  return { id: state.usernames.indexOf(username) + 1, username };
}

export function findAccessLevel({ members }: GitLabState, username: string | undefined): number {
  const role = new Map(Object.entries(members)).get(username ?? "");
  return role ? ROLES[role] : 0;
}

export function createNote(
  forge: Forge,
  state: GitLabState,
  author: string,
  body: string,
): GitLabNote {
  const note: GitLabNote = { id: ++forge.lastId, author, body: "", awards: [] };
  writeNote(state, note, body);
  return note;
}

export function addDiscussion(
  forge: Forge,
  state: GitLabState,
  {
    author,
    body,
    ...place
  }: Pick<GitLabDiscussion, "iid" | "position"> & Omit<GitLabNote, "id" | "awards">,
): GitLabDiscussion & { notes: [GitLabNote] } {
  const note = createNote(forge, state, author, body);
  const notes: [GitLabNote] = [note];
  const discussion = { id: sha1(String(note.id)), ...place, resolved: false, notes };
  state.discussions.push(discussion);
  return discussion;
}

/** An edit runs quick actions too. */
export function writeNote(state: GitLabState, note: GitLabNote, body: string): void {
  state.quickActions.push(...extractQuickActions(body));
  note.body = body.replaceAll("\r", "").trimEnd();
}
