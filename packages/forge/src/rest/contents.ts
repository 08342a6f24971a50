import { z } from "zod";
import { EMPTY_TREE, type RepositoryName, Sha, type Tree } from "../change.ts";
import { unlessMissing } from "../errors.ts";
import type { RepositoryFiles } from "../forge.ts";
import type { RestClient } from "./client.ts";

const MAX_TREE_ENTRIES = 100_000;

const TreeEntry = z.object({ path: z.string(), mode: z.string(), type: z.string(), sha: Sha });
const TreeReply = z.object({
  truncated: z.boolean(),
  tree: z.array(TreeEntry).nullable(),
  /** Only from a host that sends a tree in pages. */
  total_count: z.int().optional(),
});

const MODES = new Map([
  ["file", "100644"],
  ["symlink", "120000"],
]);

const BlobReply = z.object({
  size: z.int().nullish(),
  encoding: z.string().nullish(),
  content: z.string().nullable(),
});
const FileReply = BlobReply.extend({ type: z.literal("file"), sha: Sha });
const ContentsReply = z.union([
  FileReply,
  z.object({ type: z.enum(["symlink", "submodule"]) }),
  z.array(z.object({ path: z.string(), type: z.string(), sha: Sha })),
]);

export function openFiles(client: RestClient, repository: RepositoryName): RepositoryFiles {
  return {
    readTree: (revision) => readTree(client, repository, revision),
    readFolder: (revision, path) => readFolder(client, repository, revision, path),
    readFile: (revision, path) => readContents(client, repository, revision, path),
    readBlob: (sha) => readBlob(client, repository, sha),
  };
}

/** Null when the revision has more files than the host lists, or this host lists none. */
export async function readTree(
  client: RestClient,
  { owner, repo }: RepositoryName,
  revision: string,
): Promise<Tree | null> {
  if (revision === EMPTY_TREE) return new Map();
  const parameters = { owner, repo, tree_sha: revision, recursive: "1" };
  const entries: z.infer<typeof TreeEntry>[] = [];
  for (let page = 1; ; page++) {
    const route = "GET /repos/{owner}/{repo}/git/trees/{tree_sha}";
    const reply = await client
      .request(route, { ...parameters, ...(page > 1 && { page }) })
      .catch(unlessMissing);
    if (!reply) return null;
    const listed = client.checkReply(TreeReply, reply.data, "a revision's files");
    const { tree, truncated, total_count: total = Infinity } = listed;
    for (const entry of tree ?? []) entries.push(entry);
    if (entries.length >= total || (!truncated && total === Infinity)) break;
    if (!tree?.length || total > MAX_TREE_ENTRIES) return null;
  }
  return new Map(entries.filter(({ type }) => type !== "tree").map((entry) => [entry.path, entry]));
}

/** Null for what is not a file. GitHub follows a symlink to one, and only `readFolder` tells. */
export async function readContents(
  client: RestClient,
  repository: RepositoryName,
  revision: string,
  path: string,
): Promise<Buffer | null> {
  const file = FileReply.safeParse(await requestContents(client, repository, revision, path)).data;
  if (!file) return null;
  // For a large file, the reply only names the content.
  return decodeBlob(file) ?? readBlob(client, repository, file.sha);
}

/** Null when the content was withheld, which some hosts show only by an empty text. */
function decodeBlob({ size, encoding, content }: z.infer<typeof BlobReply>): Buffer | null {
  if (encoding !== "base64" || content === null || (size && content === "")) return null;
  return Buffer.from(content, "base64");
}

/** The first 1,000 files and symlinks in a folder, with no word of what is executable. The top folder is "". */
export async function readFolder(
  client: RestClient,
  repository: RepositoryName,
  revision: string,
  path: string,
): Promise<Tree | null> {
  const reply = await requestContents(client, repository, revision, path);
  if (!Array.isArray(reply)) return null;
  return new Map(
    reply.flatMap(({ path, type, sha }) => {
      const mode = MODES.get(type);
      return mode ? [[path, { mode, sha }]] : [];
    }),
  );
}

async function requestContents(
  client: RestClient,
  { owner, repo }: RepositoryName,
  ref: string,
  path: string,
): Promise<z.infer<typeof ContentsReply> | undefined> {
  // A model may name any path, and dots would lead to another part of the API.
  if (path !== "" && path.split("/").some((name) => /^\.{0,2}$/.test(name))) return undefined;
  const reply = await client
    .request("GET /repos/{owner}/{repo}/contents/{path}", { owner, repo, path, ref })
    .catch(unlessMissing);
  return reply && client.checkReply(ContentsReply, reply.data, "a file");
}

/** Unlike the contents API, this gives a symlink's own text, not its target's. */
export async function readBlob(
  client: RestClient,
  { owner, repo }: RepositoryName,
  sha: string,
): Promise<Buffer | null> {
  const reply = await client
    .request("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", { owner, repo, file_sha: sha })
    .catch(unlessMissing);
  if (!reply) return null;
  return decodeBlob(client.checkReply(BlobReply, reply.data, "a file"));
}
