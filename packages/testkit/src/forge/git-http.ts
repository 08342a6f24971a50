import { spawn } from "node:child_process";
import { devNull } from "node:os";
import { buffer } from "node:stream/consumers";
import type { ForgeRequest } from "./faults.ts";
import { hiddenRefs } from "./history.ts";
import { may } from "./refusal.ts";
import type { Forge, Token } from "./state.ts";

export const GIT_PATH = /^\/(.+?)(?:\.git)?(\/(?:info\/refs|git-upload-pack|git-receive-pack))$/;

function refuse(status: number, message: string): Response {
  const challenge = status === 401 && { "www-authenticate": 'Basic realm="GitHub"' };
  return new Response(message, { status, headers: { "content-type": "text/plain", ...challenge } });
}

/** Git's smart HTTP protocol, answered by `git http-backend`. */
export async function answerGit(
  forge: Forge,
  token: Token | undefined,
  request: ForgeRequest,
  body: Buffer,
): Promise<Response> {
  const [, fullName = "", service = ""] = GIT_PATH.exec(request.path) ?? [];
  const isPush = (request.query.service ?? service).endsWith("git-receive-pack");
  const isAllowed = may(forge, token, "contents", isPush ? "write" : "read");
  if (!token && (!isAllowed || request.headers.authorization)) {
    return refuse(401, "Invalid username or token.");
  }
  if (fullName.toLowerCase() !== forge.fullName.toLowerCase() || !(isAllowed || isPush)) {
    return refuse(404, "Repository not found.");
  }
  if (!isAllowed) return refuse(403, "Write access to repository not granted.");

  const settings = [
    "http.receivePack=true",
    "receive.denyCurrentBranch=updateInstead",
    "receive.hideRefs=refs/pull",
    "uploadpack.allowAnySHA1InWant=true",
    "uploadpack.allowFilter=true",
    ...hiddenRefs(forge).map((ref) => `transfer.hideRefs=${ref}`),
  ];
  const backend = spawn("git", [...settings.flatMap((item) => ["-c", item]), "http-backend"], {
    stdio: ["pipe", "pipe", "ignore"],
    env: {
      PATH: process.env.PATH,
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROJECT_ROOT: forge.repository.path,
      PATH_INFO: `/.git${service}`,
      REQUEST_METHOD: request.method,
      QUERY_STRING: String(new URLSearchParams(request.query)),
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      HTTP_GIT_PROTOCOL: request.headers["git-protocol"]?.toString(),
    },
  });
  // The backend may answer without reading its input.
  backend.stdin.on("error", () => {}).end(body);
  const output = await buffer(backend.stdout);
  const split = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, split).toString().split("\r\n");
  const headers = new Headers(lines.map((line) => line.split(": ", 2) as [string, string]));
  const status = Number.parseInt(headers.get("status") ?? "200", 10);
  return new Response(output.subarray(split + 4), { status, headers });
}
