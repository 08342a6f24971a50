import { z } from "zod";
import { EMPTY_TREE, type RepositoryName, Sha, type Tree } from "../change.ts";
import { unlessMissing } from "../errors.ts";
import { checkReply, type ForgeClient } from "./client.ts";

const TreeReply = z.object({
  truncated: z.boolean(),
  tree: z.array(z.object({ path: z.string(), mode: z.string(), type: z.string(), sha: Sha })),
});

const MODES = new Map([
  ["file", "100644"],
  ["symlink", "120000"],
]);

const FileReply = z.object({
  type: z.literal("file"),
  sha: Sha,
  encoding: z.string(),
  content: z.string(),
});
const BlobReply = z.object({ encoding: z.literal("base64"), content: z.string() });
const ContentsReply = z.union([
  FileReply,
  z.object({ type: z.enum(["symlink", "submodule"]) }),
  z.array(z.object({ path: z.string(), type: z.string(), sha: Sha })),
]);

/** Null when the revision has more files than GitHub lists, or this host lists none. */
export async function readTree(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  revision: string,
): Promise<Tree | null> {
  if (revision === EMPTY_TREE) return new Map();
  const parameters = { owner, repo, tree_sha: revision, recursive: "1" };
  const reply = await client
    .request("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", parameters)
    .catch(unlessMissing);
  if (!reply) return null;
  const { tree, truncated } = checkReply(TreeReply, reply.data, "a revision's files");
  if (truncated) return null;
  return new Map(tree.filter(({ type }) => type !== "tree").map((entry) => [entry.path, entry]));
}

/** Null for what is not a file. GitHub follows a symlink to one, and only `readFolder` tells. */
export async function readContents(
  client: ForgeClient,
  repository: RepositoryName,
  revision: string,
  path: string,
): Promise<Buffer | null> {
  const file = FileReply.safeParse(await requestContents(client, repository, revision, path)).data;
  if (!file) return null;
  // Past 1 MB, the reply only names the content.
  if (file.encoding !== "base64") return readBlob(client, repository, file.sha);
  return Buffer.from(file.content, "base64");
}

/** The first 1,000 files and symlinks in a folder, with no word of what is executable. The top folder is "". */
export async function readFolder(
  client: ForgeClient,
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
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  ref: string,
  path: string,
): Promise<z.infer<typeof ContentsReply> | undefined> {
  // A model may name any path, and dots would lead to another part of the API.
  if (path !== "" && path.split("/").some((name) => /^\.{0,2}$/.test(name))) return undefined;
  const reply = await client
    .request("GET /repos/{owner}/{repo}/contents/{path}", { owner, repo, path, ref })
    .catch(unlessMissing);
  return reply && checkReply(ContentsReply, reply.data, "a file");
}

/** Unlike the contents API, this gives a symlink's own text, not its target's. */
export async function readBlob(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  sha: string,
): Promise<Buffer | null> {
  const reply = await client
    .request("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", { owner, repo, file_sha: sha })
    .catch(unlessMissing);
  if (!reply) return null;
  return Buffer.from(checkReply(BlobReply, reply.data, "a file").content, "base64");
}
