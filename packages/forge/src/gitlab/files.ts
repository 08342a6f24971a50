import { z } from "zod";
import { type RepositoryName, Sha, type Tree } from "../change.ts";
import { ForgeError, unlessMissing } from "../errors.ts";
import type { RepositoryFiles } from "../forge.ts";
import type { Api } from "./api.ts";
import { FULL_PAGES, type GitLabClient, toProject } from "./client.ts";

const Entry = z.object({ id: Sha, type: z.string(), path: z.string(), mode: z.string() });
const Content = z.object({ encoding: z.literal("base64"), content: z.string() });

export function openFiles(client: GitLabClient, repository: RepositoryName): RepositoryFiles {
  const project = toProject(repository);

  async function list(options: { ref: string; path?: string; recursive?: boolean }) {
    const entries = await client
      .call(z.array(Entry), "a revision's files", ({ repositories }) =>
        repositories.allRepositoryTrees(project, { ...options, ...FULL_PAGES }),
      )
      .catch(unlessMissing);
    if (!entries) return null;
    const files = entries.filter(({ type }) => type !== "tree");
    return new Map(files.map(({ path, mode, id }) => [path, { mode, sha: id }])) as Tree;
  }

  async function read(request: (api: Api) => Promise<unknown>): Promise<Buffer | null> {
    const reply = await client.call(Content, "a file", request).catch(unlessMissing);
    return reply ? Buffer.from(reply.content, "base64") : null;
  }

  return {
    readTree: (ref) =>
      list({ ref, recursive: true }).catch((error: unknown) => {
        // It has too many pages.
        if (error instanceof ForgeError && error.kind === "bad_reply") return null;
        throw error;
      }),
    readFolder: (ref, path) => list({ ref, ...(path !== "" && { path }) }),
    async readFile(ref, path) {
      // A model may name any path, and dots would lead to another part of the API.
      if (path.split("/").some((name) => /^\.{0,2}$/.test(name))) return null;
      return read(({ files }) => files.show(project, path, ref));
    },
    readBlob: (sha) => read(({ repositories }) => repositories.showBlob(project, sha)),
  };
}
