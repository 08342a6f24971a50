import { z } from "zod";
import { type RepositoryName, Sha } from "../change.ts";
import { DiffText, type ForgeFile, parseShownDiff } from "../diff/forge-diff.ts";
import { isStatus } from "../errors.ts";
import { checkReply, type ForgeClient } from "./client.ts";
import { ListedFile } from "./diff.ts";

export const COMPARE = "GET /repos/{owner}/{repo}/compare/{basehead}";

export const RepositoryReply = z.object({
  name: z.string(),
  owner: z.object({ login: z.string() }),
});

const Comparison = z.object({
  status: z.enum(["ahead", "behind", "diverged", "identical"]),
  merge_base_commit: z.object({ sha: Sha }),
  files: z.array(ListedFile).default([]),
});
export type Comparison = z.infer<typeof Comparison>;

export async function compare(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  base: string,
  head: string,
): Promise<Comparison> {
  // The page's size limits the commits, which are not needed, and not the files.
  const parameters = { owner, repo, basehead: `${base}...${head}`, per_page: 1 };
  return checkReply(Comparison, (await client.request(COMPARE, parameters)).data, "a comparison");
}

/** Undefined when GitHub won't make a diff so large, or a proxy won't ask it for one. */
export async function requestDiff(
  client: ForgeClient,
  route: string,
  parameters: Record<string, string | number>,
): Promise<ForgeFile[] | undefined> {
  try {
    const headers = { accept: "application/vnd.github.diff" };
    const { data } = await client.request(route, { ...parameters, headers });
    const text = data instanceof ArrayBuffer ? Buffer.from(data).toString() : data;
    if (typeof text === "object") return undefined;
    return parseShownDiff(checkReply(DiffText, text, "a diff"));
  } catch (error) {
    // Besides refusing with 406, it gives up on a slow diff with 422 or 500.
    if (isStatus(error, 406, 415, 422, 500)) return undefined;
    throw error;
  }
}
