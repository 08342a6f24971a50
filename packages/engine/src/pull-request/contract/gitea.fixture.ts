import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { devNull } from "node:os";
import { promisify } from "node:util";
import type { TempRepository } from "@revtrace/testkit";
import pRetry from "p-retry";
import { type GiteaServer, startGiteaServer } from "./gitea-server.fixture.ts";
import type { ForgeHarness, HostedChange, HostedComment, HostedThread } from "./harness.fixture.ts";

export const POSTING_SCOPES = ["write:repository", "write:issue", "read:user"];

const ROBOT = "renovate-bot";

function toComment({ id, body, user }: HostedComment & { user: { login: string } }): HostedComment {
  return { id, body, own: user.login === "bot" };
}

/** A real Gitea with the organisation `acme`, and the accounts that the tests act as. */
export async function startGitea() {
  const server = await startGiteaServer();
  const call = createCaller(server);
  await call("admin", "POST /orgs", { username: "acme" });
  for (const username of ["bot", "writer", "outsider", "member", ROBOT]) {
    const account = { username, password: server.password, email: `${username}@example.invalid` };
    await call("admin", "POST /admin/users", { ...account, must_change_password: false });
  }
  const createToken = async (login: string, scopes: string[]): Promise<string> =>
    (await call(login, `POST /users/${login}/tokens`, { name: randomUUID(), scopes })).sha1;
  const token = await createToken("bot", POSTING_SCOPES);
  const readOnlyToken = await createToken("bot", ["read:repository", "read:issue", "read:user"]);

  async function pushTo(repository: TempRepository, name: string, branches: string[]) {
    const remote = `${server.url.replace("//", `//admin:${server.password}@`)}/${name}.git`;
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
    // The proxy runs in this process, so git must not block it.
    const args = ["push", "--force", remote, ...branches];
    await promisify(execFile)("git", args, { cwd: repository.path, env });
  }

  async function open(
    repository: TempRepository,
    { fork = false, owner = "acme" },
  ): Promise<HostedChange & { path: string }> {
    const name = `shop-${randomUUID().slice(0, 8)}`;
    const path = `/repos/${owner}/${name}`;
    await call("admin", `POST /admin/users/${owner}/repos`, { name, private: true });
    for (const [login, permission] of Object.entries({
      bot: "write",
      writer: "write",
      [ROBOT]: "write",
      outsider: "read",
    }))
      await call("admin", `PUT ${path}/collaborators/${login}`, { permission });
    if (fork) {
      await pushTo(repository, `${owner}/${name}`, ["main"]);
      await call("outsider", `POST ${path}/forks`, {});
    }
    const push = () =>
      fork
        ? pushTo(repository, `outsider/${name}`, ["feature"])
        : pushTo(repository, `${owner}/${name}`, ["main", "feature"]);
    await push();
    const [author, head] = fork ? ["outsider", "outsider:feature"] : ["writer", "feature"];
    // A repository counts as empty until a queue has seen its first push.
    const pull = { base: "main", head, title: "A change" };
    await pRetry(() => call(author, `POST ${path}/pulls`, pull), {
      retries: 200,
      factor: 1,
      minTimeout: 50,
    });

    async function threads(): Promise<HostedThread[]> {
      const found: HostedThread[] = [];
      for (let page = 1; ; page++) {
        const reviews = await call("admin", `GET ${path}/pulls/1/reviews?page=${page}`);
        if (reviews.length === 0) return found.sort((a, b) => a.id - b.id);
        for (const { id, state } of reviews) {
          if (state === "PENDING") continue;
          for (const one of await call("admin", `GET ${path}/pulls/1/reviews/${id}/comments`)) {
            const side = one.position ? "new" : "old";
            const place = { path: one.path, line: one.position || one.original_position };
            found.push({
              ...toComment(one),
              ...place,
              side,
              startLine: null,
              resolved: !!one.resolver,
            });
          }
        }
      }
    }

    return {
      path,
      url: `${server.url}/${owner}/${name}/pulls/1`,
      env: { GITEA_URL: server.url, GITEA_TOKEN: token },
      tokenVariable: "GITEA_TOKEN",
      readOnlyToken,
      push,
      close: () => call("admin", `PATCH ${path}/pulls/1`, { state: "closed" }),
      threads,
      comments: async () => (await call("admin", `GET ${path}/issues/1/comments`)).map(toComment),
      comment: (by, body) => call(by, `POST ${path}/issues/1/comments`, { body }),
      startThread: (by, { line, ...comment }) =>
        call(by, `POST ${path}/pulls/1/reviews`, {
          event: "COMMENT",
          comments: [{ ...comment, new_position: line }],
        }),
      startDraft: () =>
        call("bot", `POST ${path}/pulls/1/reviews`, {
          event: "PENDING",
          body: "A draft.",
          comments: [{ path: "steps.txt", new_position: 22, body: "I wonder." }],
        }),
      reply: (by, { path: file, line, side }, body) =>
        call(by === "robot" ? ROBOT : by, `POST ${path}/pulls/1/reviews`, {
          event: "COMMENT",
          comments: [{ path: file, body, [`${side}_position`]: line }],
        }),
      replies: async (first) =>
        (await threads()).filter(
          ({ id, path, line, side }) =>
            id > first.id && path === first.path && line === first.line && side === first.side,
        ),
      thumbsDown: (by, { id }) =>
        call(by, `POST ${path}/issues/comments/${id}/reactions`, { content: "-1" }),
      intercept: (kind, reply) =>
        server.intercept((request) =>
          request.path.includes(name) && request.path.startsWith("/api/") === (kind === "api")
            ? reply
            : undefined,
        ),
      async [Symbol.asyncDispose]() {},
    };
  }

  const can = { resolve: false, ranges: false, suggest: false };
  const harness: ForgeHarness = { name: "Gitea", can, open };
  return Object.assign(server, { call, createToken, open, harness });
}

function createCaller({ url, password }: GiteaServer) {
  return async (login: string, route: string, body?: object) => {
    const [method, path] = route.split(" ");
    const authorization = `Basic ${btoa(`${login}:${password}`)}`;
    const headers = { authorization, "content-type": "application/json" };
    const reply = await fetch(`${url}/api/v1${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${route}: ${reply.status} ${text}`);
    return reply.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  };
}
