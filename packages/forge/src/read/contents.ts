import { buffer } from "node:stream/consumers";
import { z } from "zod";
import type { ForgeClient } from "../client.ts";
import { checkReply, isStatus } from "../errors.ts";
import { type RepositoryName, Sha } from "../pull-request.ts";

/** The base of a change that has none. GitHub's API doesn't know it. */
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

/** Every file, symlink and submodule of a revision, by path. */
export type Tree = ReadonlyMap<string, { mode: string; sha: string }>;

const TreeReply = z.object({
  truncated: z.boolean(),
  tree: z.array(z.object({ path: z.string(), mode: z.string(), type: z.string(), sha: Sha })),
});

/** Null when the revision has more files than GitHub lists. */
export async function readTree(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  revision: string,
): Promise<Tree | null> {
  if (revision === EMPTY_TREE) return new Map();
  const { data } = await client.request("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", {
    owner,
    repo,
    tree_sha: revision,
    recursive: "1",
  });
  const { tree, truncated } = checkReply(TreeReply, data, "a revision's files");
  if (truncated) return null;
  return new Map(tree.filter(({ type }) => type !== "tree").map((entry) => [entry.path, entry]));
}

/** Null when the revision has no such file. */
export async function readContents(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  revision: string,
  path: string,
): Promise<Buffer | null> {
  // A model may name any path, and dots would lead to another part of the API.
  if (path.split("/").some((name) => /^\.{0,2}$/.test(name))) return null;
  const parameters = { owner, repo, path, ref: revision };
  return readRaw(client, "GET /repos/{owner}/{repo}/contents/{path}", parameters);
}

/** Unlike the contents API, this gives a symlink's own text, not its target's. */
export function readBlob(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  sha: string,
): Promise<Buffer | null> {
  return readRaw(client, "GET /repos/{owner}/{repo}/git/blobs/{sha}", { owner, repo, sha });
}

async function readRaw(
  client: ForgeClient,
  route: string,
  parameters: Record<string, string>,
): Promise<Buffer | null> {
  try {
    const { data } = await client.request(route, {
      ...parameters,
      headers: { accept: "application/vnd.github.raw" },
      request: { parseSuccessResponseBody: false },
    });
    return await buffer(checkReply(z.instanceof(ReadableStream), data, "a file"));
  } catch (error) {
    if (isStatus(error, 404)) return null;
    throw error;
  }
}
