import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@revtrace/core";
import { z } from "zod";
import type { RepositoryName } from "../change.ts";
import { createReplyCheck } from "../errors.ts";
import type { ForgeClientOptions } from "../forge.ts";
import { type HostNames, readToken } from "../host.ts";
import { createOctokit, type RestClient } from "../rest/client.ts";
import { readHost } from "./host.ts";

export interface GiteaClient extends RestClient {
  names: HostNames;
  sleep(seconds: number): Promise<void>;
  /** One reply's list. */
  list<Item>(path: string, item: z.ZodType<Item>, what: string): Promise<Item[]>;
  listPages<Item>(path: string, item: z.ZodType<Item>, what: string): Promise<Item[]>;
}

export const Account = z.object({ login: z.string() });

/** A server may allow fewer. */
const PAGE_SIZE = 50;

/** The names hold only what is safe in a path. */
export const toPath = ({ owner, repo }: RepositoryName): string => `/repos/${owner}/${repo}`;

export function createGiteaClient(names: HostNames, options: ForgeClientOptions): GiteaClient {
  const host = readHost(options.env, names);
  if (!host)
    throw new InputError(`Set ${names.hostVariable} to the address of your ${names.name}.`);
  const { request } = createOctokit(names, host, options, { spaceWrites: false });

  const checkReply = createReplyCheck(names);

  async function requestList<Item>(path: string, item: z.ZodType<Item>, what: string, page = {}) {
    const { data, headers } = await request(`GET ${path}`, page);
    // Gitea sends an empty list as null.
    const items = checkReply(z.array(item).nullable(), data, what) ?? [];
    return { items, total: Number(headers["x-total-count"] ?? 0) };
  }

  return {
    names,
    host,
    hasToken: readToken(options.env, names) !== undefined,
    sleep: (seconds) =>
      sleep(seconds * (options.hurried ? 100 : 1000), undefined, { signal: options.signal }),
    request,
    checkReply,
    list: async (...args) => (await requestList(...args)).items,
    // Not every list has a Link header, and a page may be short: others' drafts count, but are left out.
    async listPages(path, item, what) {
      const all = [];
      let [pageSize, lastPage] = [1, ""];
      for (let page = 1; ; page++) {
        const { items, total } = await requestList(path, item, what, { page, limit: PAGE_SIZE });
        const text = JSON.stringify(items);
        // A list that has no pages comes whole each time.
        if (items.length > 0 && text === lastPage) return all;
        all.push(...items);
        [pageSize, lastPage] = [Math.max(pageSize, items.length), text];
        if (total > 0 ? page * pageSize >= total : items.length === 0) return all;
      }
    },
  };
}
