import {
  createTempRepository,
  type FileChanges,
  type ForgeOptions,
  startForgeServer,
} from "@revtrace/testkit";
import type { ForgeDiff } from "../diff/forge-diff.ts";
import type { ForgeClientOptions } from "../forge.ts";
import { createForgeClient } from "./client.ts";

export const SHOP = { owner: "acme", repo: "shop" };
export const PULL = { ...SHOP, number: 1 };

/** A loopback GitHub with one pull request, from the branch `feature`, which is checked out. */
export async function createScene(
  before: Record<string, string | Uint8Array> = { "a.js": "one\n" },
  changes: FileChanges = { "a.js": "two\n" },
  options: ForgeOptions = {},
) {
  const repository = createTempRepository(before);
  const base = repository.git("rev-parse", "HEAD").trim();
  repository.git("switch", "--create", "feature");
  repository.commit("Change", changes);
  const forge = await startForgeServer(repository, options);
  const connect = (more: Partial<ForgeClientOptions> = {}) =>
    createForgeClient({
      hurried: true,
      ...more,
      env: { GITHUB_API_URL: forge.apiUrl, GITHUB_TOKEN: forge.token, ...more.env },
    });
  return {
    repository,
    base,
    forge,
    connect,
    client: connect(),
    pull: forge.openPullRequest({ head: "feature" }),
    async [Symbol.asyncDispose]() {
      await forge.close();
      repository.remove();
    },
  };
}

export const numberedFiles = (count: number, text: string): Record<string, string> =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}.js`, `${text} ${at}\n`]));

/** The diff as GitHub sent it, when that is known to be all of it. */
export const shownText = ({ files, complete }: ForgeDiff): string | undefined =>
  complete ? files.map(({ header, hunks }) => header + hunks).join("") : undefined;
