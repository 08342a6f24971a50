import { z } from "zod";
import {
  type Call,
  findMergeRequest,
  found,
  MERGE_REQUEST,
  parseInput,
  Refusal,
  type Routes,
  sendPage,
  signedIn,
} from "./call.ts";
import { findDiffRefs, listShownFiles } from "./merge-requests.ts";
import { isInDiff, Position } from "./position.ts";
import {
  addDiscussion,
  createNote,
  findAccessLevel,
  type GitLabDiscussion,
  type GitLabNote,
  ROLES,
  sha1,
  toAccount,
  writeNote,
} from "./state.ts";

const Text = z.strictObject({ body: z.string().min(1).max(1_000_000) });
const DISCUSSIONS = `${MERGE_REQUEST}/discussions`;

function listDiscussions(call: Call): GitLabDiscussion[] {
  const { number } = findMergeRequest(call);
  return call.env.state.discussions.filter(({ iid }) => iid === number);
}

function findDiscussion(call: Call): GitLabDiscussion {
  const isAsked = ({ id }: GitLabDiscussion): boolean => id === call.req.param("discussion");
  return found(listDiscussions(call).find(isAsked), "Discussion");
}

function findNote(call: Call): GitLabNote {
  const { discussion, note } = call.req.param();
  const notes = listDiscussions(call)
    .filter(({ id }) => id === (discussion ?? id))
    .flatMap(({ notes }) => notes);
  return found(
    notes.find(({ id }) => String(id) === note),
    "Note",
  );
}

function toNote(call: Call, { id, body, author }: GitLabNote): object {
  return { id, body, author: toAccount(call.env.state, author), system: false };
}

function toDiscussion(call: Call, { id, position, resolved, notes }: GitLabDiscussion): object {
  const place = position ? { type: "DiffNote", position, resolved } : { type: null };
  return {
    id,
    individual_note: !position && notes.length === 1,
    notes: notes.map((note) => ({ ...toNote(call, note), ...place })),
  };
}

function checkPosition(call: Call, position: Position): void {
  const pull = findMergeRequest(call);
  const refs = Object.entries(findDiffRefs(call.env.forge, pull));
  const isCurrent = refs.every(([name, sha]) => position[name as keyof Position] === sha);
  const file = listShownFiles(call, pull).find(({ path }) => path === position.new_path);
  if (!isCurrent || !file || !isInDiff(position, file, sha1(file.path)))
    throw new Refusal(400, "Bad request - line_code must be a valid line code");
}

function add(call: Call, body: string, position: Position | null) {
  const [iid, author] = [findMergeRequest(call).number, signedIn(call).login];
  return addDiscussion(call.env.forge, call.env.state, { iid, position, author, body });
}

async function edit(call: Call): Promise<Response> {
  const note = findNote(call);
  if (note.author !== signedIn(call).login) throw new Refusal(403, "Forbidden");
  writeNote(call.env.state, note, (await parseInput(call, Text)).body);
  return call.json(toNote(call, note));
}

export function serveNotes(routes: Routes): void {
  routes.get(DISCUSSIONS, (call) => {
    signedIn(call);
    return sendPage(
      call,
      listDiscussions(call).map((one) => toDiscussion(call, one)),
    );
  });

  routes.post(DISCUSSIONS, async (call) => {
    const { body, position } = await parseInput(call, Text.extend({ position: Position }));
    checkPosition(call, position);
    return call.json(toDiscussion(call, add(call, body, position)), 201);
  });

  routes.put(`${DISCUSSIONS}/:discussion`, async (call) => {
    const { resolved } = await parseInput(call, z.strictObject({ resolved: z.stringbool() }));
    const discussion = findDiscussion(call);
    const { login } = signedIn(call);
    const isAuthor = login === findMergeRequest(call).author;
    if (!discussion.position) throw new Refusal(400, "Bad request - Discussion is not resolvable");
    if (!isAuthor && findAccessLevel(call.env.state, login) < ROLES.developer)
      throw new Refusal(403, "Forbidden");
    discussion.resolved = resolved;
    return call.json(toDiscussion(call, discussion));
  });

  routes.post(`${DISCUSSIONS}/:discussion/notes`, async (call) => {
    const { forge, state } = call.env;
    const discussion = findDiscussion(call);
    const { body } = await parseInput(call, Text);
    const note = createNote(forge, state, signedIn(call).login, body);
    discussion.notes.push(note);
    return call.json(toNote(call, note), 201);
  });

  routes.post(`${MERGE_REQUEST}/notes`, async (call) => {
    const [note] = add(call, (await parseInput(call, Text)).body, null).notes;
    return call.json(toNote(call, note), 201);
  });
  routes.put(`${MERGE_REQUEST}/notes/:note`, edit);
  routes.put(`${DISCUSSIONS}/:discussion/notes/:note`, edit);

  routes.get(`${MERGE_REQUEST}/notes/:note/award_emoji`, (call) => {
    const awards = findNote(call).awards.map(({ name, username }) => {
      return { name, user: toAccount(call.env.state, username) };
    });
    return sendPage(call, awards);
  });
}
