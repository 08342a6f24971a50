import { execFileSync } from "node:child_process";
import { basename, isAbsolute, join, normalize } from "node:path/posix";
import {
  ask,
  diffBetween,
  filesBetween,
  hiddenRefs,
  parentsBetween,
  resolveRef,
} from "../history.ts";
import { demand, found, Refusal } from "../refusal.ts";
import { fileJson, type Json } from "../shapes.ts";
import { DEFAULT_BRANCH, type Forge } from "../state.ts";
import {
  accepts,
  type Call,
  diffResponse,
  REPOSITORY,
  type Routes,
  selectPage,
} from "./context.ts";

interface TreeEntry {
  path: string;
  mode: string;
  type: string;
  sha: string;
  size: number | undefined;
}

const LISTED_ENTRIES = 1000;
const UNPAGED_COMMITS = 250;
const SYMLINK = "120000";
const INLINE_CONTENT_BYTES = 2 ** 20;

function requireReadAccess(call: Call): Forge {
  demand(call.env.forge, call.env.token, "contents", "read");
  return call.env.forge;
}

function listTreeEntries(forge: Forge, ...args: string[]): TreeEntry[] {
  const listing = forge.repository.git("ls-tree", "-z", "--long", ...args);
  return [...listing.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)\0/g)].map(
    ([, mode = "", type = "", sha = "", size, path = ""]) => {
      return { path, mode, type, sha, size: type === "blob" ? Number(size) : undefined };
    },
  );
}

function readBlob(forge: Forge, sha: string): Buffer<ArrayBuffer> {
  const options = { cwd: forge.repository.path, env: { PATH: process.env.PATH } };
  return execFileSync("git", ["cat-file", "blob", sha], { ...options, maxBuffer: 2 ** 30 });
}

function rawResponse(bytes: Buffer<ArrayBuffer>): Response {
  return new Response(bytes, { headers: { "content-type": "application/vnd.github.raw" } });
}

const wrappedBase64 = (bytes: Buffer): string =>
  bytes.toString("base64").replace(/.{1,60}/g, "$&\n");

function compare(call: Call): Response {
  const forge = requireReadAccess(call);
  const [from = "", to = ""] = found(call.req.param("range")).split("...");
  const base = found(resolveRef(forge, from, "commit"));
  const head = found(resolveRef(forge, to, "commit"));
  const mergeBase = ask(forge, "merge-base", base, head);
  if (!mergeBase) throw new Refusal(404, `No common ancestor between ${from} and ${to}.`);
  if (accepts(call, "diff")) return diffResponse(forge, diffBetween(forge, mergeBase, head));

  const [ifBehind, otherwise] =
    mergeBase === head ? ["behind", "identical"] : ["diverged", "ahead"];
  const files = filesBetween(forge, mergeBase, head).slice(0, forge.limits.comparedFiles);
  const commits = parentsBetween(forge, base, head).map(([sha, ...parents]) => ({
    sha,
    parents: parents.map((sha) => ({ sha })),
  }));
  const isPaged = call.req.query("per_page") || call.req.query("page");
  return call.json({
    commits: isPaged ? selectPage(call, commits) : commits.slice(-UNPAGED_COMMITS),
    status: mergeBase === base ? otherwise : ifBehind,
    merge_base_commit: { sha: mergeBase },
    files: files.map((file) => fileJson(forge, file)),
  });
}

function contentJson({ path, mode, type, sha, size = 0 }: TreeEntry): Json {
  const kind =
    { tree: "dir", commit: "submodule" }[type] ?? (mode === SYMLINK ? "symlink" : "file");
  return { type: kind, name: basename(path), path, sha, size };
}

function entryAt(forge: Forge, commit: string, path: string): TreeEntry | undefined {
  if (/^(\.\.?)?(\/|$)/.test(path)) return undefined;
  return listTreeEntries(forge, commit, `:(literal)${path}`).find((entry) => entry.path === path);
}

/** GitHub answers for a symlink with the file that it points at, if that is an ordinary one. */
function followed(forge: Forge, commit: string, entry: TreeEntry): TreeEntry {
  if (entry.mode !== SYMLINK) return entry;
  const link = readBlob(forge, entry.sha).toString();
  const target = isAbsolute(link)
    ? undefined
    : entryAt(forge, commit, join(entry.path, "..", link));
  return target?.mode.startsWith("100") ? { ...target, path: entry.path } : entry;
}

function listFolder(forge: Forge, commit: string, folder: string): Json[] {
  return listTreeEntries(forge, `${commit}:${folder}`)
    .slice(0, LISTED_ENTRIES)
    .map((entry) => ({
      ...contentJson({ ...entry, path: join(folder, entry.path) }),
      // For its oldest clients, GitHub lists a submodule as a file.
      ...(entry.type === "commit" && { type: "file" }),
    }));
}

function contents(call: Call): Response {
  const forge = requireReadAccess(call);
  const ref = call.req.query("ref") ?? DEFAULT_BRANCH;
  const commit = resolveRef(forge, ref, "commit");
  if (!commit) throw new Refusal(404, `No commit found for the ref ${ref}`);
  const path = call.req.param("path") ?? "";
  const named = path === "" ? undefined : found(entryAt(forge, commit, normalize(path)));
  if (!named || named.type === "tree") return call.json(listFolder(forge, commit, path));
  const entry = followed(forge, commit, named);
  const json = contentJson(entry);
  if (entry.type === "commit") return call.json(json);
  const bytes = readBlob(forge, entry.sha);
  if (accepts(call, "raw")) return rawResponse(bytes);
  if (json.type === "symlink") return call.json({ ...json, target: bytes.toString() });
  if (bytes.length > INLINE_CONTENT_BYTES)
    return call.json({ ...json, encoding: "none", content: "" });
  return call.json({ ...json, encoding: "base64", content: wrappedBase64(bytes) });
}

export function serveCode(routes: Routes): void {
  routes.get(`${REPOSITORY}/compare/:range{.+}`, compare);
  routes.get(`${REPOSITORY}/contents`, contents);
  routes.get(`${REPOSITORY}/contents/:path{[^]+}`, contents);

  routes.get(`${REPOSITORY}/git/matching-refs/:prefix{.+}`, (call) => {
    const forge = requireReadAccess(call);
    const refs = forge.repository.git("for-each-ref").matchAll(/^(\w+) (\w+)\t(.+)$/gm);
    const listed = [...refs].map(([, sha, type, ref = ""]) => ({ ref, object: { sha, type } }));
    const prefix = `refs/${call.req.param("prefix")}`;
    const hidden = hiddenRefs(forge);
    return call.json(listed.filter(({ ref }) => ref.startsWith(prefix) && !hidden.includes(ref)));
  });

  routes.get(`${REPOSITORY}/git/trees/:ref{.+}`, (call) => {
    const forge = requireReadAccess(call);
    const sha = found(resolveRef(forge, call.req.param("ref"), "tree"));
    const flags = call.req.query("recursive") === undefined ? [] : ["-r", "-t"];
    const entries = listTreeEntries(forge, ...flags, sha);
    const tree = entries.slice(0, forge.limits.treeEntries);
    return call.json({ sha, tree, truncated: tree.length < entries.length });
  });

  routes.get(`${REPOSITORY}/git/blobs/:sha{[0-9a-f]+}`, (call) => {
    const forge = requireReadAccess(call);
    const sha = call.req.param("sha");
    if (ask(forge, "cat-file", "-t", sha) !== "blob") throw new Refusal(404, "Not Found");
    const bytes = readBlob(forge, sha);
    if (accepts(call, "raw")) return rawResponse(bytes);
    return call.json({ sha, encoding: "base64", content: wrappedBase64(bytes) });
  });
}
