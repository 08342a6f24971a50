import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import pRetry from "p-retry";

export interface ProxiedRequest {
  method: string;
  /** Below the server's own path. */
  path: string;
  body: Buffer;
}

/** It may change the request, or answer it in the server's place. */
export type ProxyHook = (
  request: ProxiedRequest,
) => { status: number; location?: string } | undefined;

export interface GiteaServer extends AsyncDisposable {
  url: string;
  /** Of every account. The site's administrator is `admin`. */
  password: string;
  intercept(hook: ProxyHook): () => void;
}

/** Gitea refuses to run as root. */
const NOBODY = 65534;
const SUB_PATH = "/tea";

/** Everything that would call out is off. Short pages show whether a client reads them all. */
const toSettings = (folder: string, url: string): string => `
WORK_PATH = ${folder}
[server]
PROTOCOL = http+unix
HTTP_ADDR = ${folder}/socket
ROOT_URL = ${url}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = 2
DEFAULT_GIT_TREES_PER_PAGE = 20
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[openid]
ENABLE_OPENID_SIGNIN = false
ENABLE_OPENID_SIGNUP = false
[repository]
DISABLE_MIGRATIONS = true
${["mailer", "mirror", "federation", "packages", "actions", "oauth2"].map((name) => `[${name}]\nENABLED = false`).join("\n")}
[log]
LEVEL = Error
`;

/** A new instance of the Gitea in `GITEA_BIN`, under a path of a proxy on loopback. */
export async function startGiteaServer(): Promise<GiteaServer> {
  const bin = process.env.GITEA_BIN;
  if (!bin) throw new Error("Set GITEA_BIN to what scripts/install-gitea.sh prints.");
  await using stack = new AsyncDisposableStack();
  const folder = mkdtempSync(join(tmpdir(), "revtrace-gitea-"));
  stack.defer(() => rmSync(folder, { recursive: true, force: true }));
  const hooks = new Set<ProxyHook>();
  const proxy = stack.use(await startProxy(join(folder, "socket"), hooks));
  const url = `${proxy.origin}${SUB_PATH}`;

  const settings = join(folder, "app.ini");
  writeFileSync(settings, toSettings(folder, url));
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  for (const path of owner ? [folder, settings] : []) chownSync(path, NOBODY, NOBODY);
  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: folder, USER: "gitea" };
  const options = { ...owner, cwd: folder, env };
  const toArgs = (command: string): string[] => ["--config", settings, ...command.split(" ")];
  const password = randomBytes(12).toString("hex");
  const addAdmin = `admin user create --admin --username admin --password ${password} --email admin@example.invalid`;
  for (const command of ["migrate", addAdmin]) execFileSync("gitea", toArgs(command), options);

  const child = spawn("gitea", toArgs("web"), { ...options, stdio: "ignore" });
  const exited = once(child, "exit");
  stack.defer(async () => void (child.kill("SIGKILL") && (await exited)));
  const ping = async (): Promise<unknown> => (await fetch(`${url}/api/v1/version`)).json();
  await pRetry(ping, { retries: 600, factor: 1, minTimeout: 50 });

  const intercept: GiteaServer["intercept"] = (hook) => {
    hooks.add(hook);
    return () => void hooks.delete(hook);
  };
  return Object.assign(stack.move(), { url, password, intercept });
}

async function startProxy(socketPath: string, hooks: Set<ProxyHook>) {
  const server = createServer(async (incoming, outgoing) => {
    const { method = "", url = "", headers } = incoming;
    if (!url.startsWith(`${SUB_PATH}/`)) return void outgoing.writeHead(404).end();
    const asked = { method, path: url.slice(SUB_PATH.length), body: await buffer(incoming) };
    for (const hook of hooks) {
      const { status, ...rest } = hook(asked) ?? {};
      if (status) return void outgoing.writeHead(status, rest).end();
    }
    const { "content-length": _, ...passed } = headers;
    request({ socketPath, method, path: asked.path, headers: passed }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    })
      .on("error", () => outgoing.headersSent || outgoing.writeHead(502).end())
      .end(asked.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
