import { onTestFinished } from "vitest";
import {
  createTempRepository,
  type FileChanges,
  type TempRepository,
} from "../repository/index.ts";
import {
  type ForgeOptions,
  type ForgePullRequest,
  type ForgeServer,
  startForgeServer,
} from "./index.ts";

interface CallOptions {
  body?: unknown;
  accept?: string;
  token?: string | null;
}
interface Reply {
  status: number;
  headers: Headers;
  text: string;
  json: ReturnType<typeof JSON.parse>;
}
interface Scene {
  repository: TempRepository;
  forge: ForgeServer;
  pull: ForgePullRequest;
  /** Takes `METHOD path`; a path with no leading slash is under the repository's. */
  call(route: string, options?: CallOptions): Promise<Reply>;
  graphql(query: string, token?: string): Promise<Reply["json"]>;
}

export function numbered(count: number, changes: Record<number, string> = {}): string {
  return Array.from({ length: count }, (_, i) => `${changes[i + 1] ?? `line ${i + 1}`}\n`).join("");
}

/** A pull request whose `a.txt` has two hunks, over lines 2 to 8 and 27 to 33. */
export async function openScene(
  options: ForgeOptions = {},
  files: FileChanges = {},
): Promise<Scene> {
  const repository = createTempRepository({ "a.txt": numbered(40), "old.txt": "kept\nas is\n" });
  repository.git("switch", "--quiet", "--create", "feature");
  repository.commit("Change a", { "a.txt": numbered(40, { 5: "five", 30: "thirty" }), ...files });
  const forge = await startForgeServer(repository, options);
  onTestFinished(() => forge.close().finally(repository.remove));

  async function send(method: string, url: string, given: CallOptions = {}): Promise<Reply> {
    const { body, accept = "application/vnd.github+json", token = forge.token } = given;
    const response = await fetch(url, {
      method,
      headers: { accept, ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
    const { status, headers } = response;
    const text = await response.text();
    const isJson = headers.get("content-type")?.includes("json");
    return { status, headers, text, json: isJson ? JSON.parse(text) : undefined };
  }

  return {
    repository,
    forge,
    pull: forge.openPullRequest({ head: "feature" }),
    call(route, given) {
      const [method = "", path = ""] = route.split(" ");
      const root = path.startsWith("/") ? "" : `/repos/${forge.fullName}/`;
      return send(method, `${forge.apiUrl}${root}${path}`, given);
    },
    graphql: async (query, token) =>
      (await send("POST", forge.graphqlUrl, { body: { query }, token })).json,
  };
}
