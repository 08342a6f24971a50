import { join } from "node:path";
import { errorMessage } from "@revtrace/core/internal";
import { createGit } from "./git.ts";

const TIMEOUT_MINUTES = 10;

export interface Remote {
  /** An http(s) address. */
  url: string;
  /** The value of the Authorization header. */
  authorization?: string | undefined;
}

/** Makes `folder` a bare repository with these commits at depth 1. It runs and asks nothing. */
export async function fetchInto(
  folder: string,
  { url, authorization }: Remote,
  commits: readonly string[],
  stop: AbortSignal | undefined,
): Promise<void> {
  const nowhere = join(folder, "none");
  const settings = Object.entries({
    "credential.helper": "",
    "core.hooksPath": nowhere,
    "fetch.unpackLimit": "1",
    "maintenance.auto": "false",
    "gc.auto": "0",
    // Git would send the header on to wherever a redirect points.
    "http.followRedirects": "false",
    "http.lowSpeedLimit": "1",
    "http.lowSpeedTime": "60",
    ...(authorization && { [`http.${url}.extraHeader`]: `Authorization: ${authorization}` }),
  });
  const git = createGit(folder, {
    // In variables, the credential is in neither the list of processes nor a file.
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(settings.map(([key], at) => [`GIT_CONFIG_KEY_${at}`, key])),
    ...Object.fromEntries(settings.map(([, value], at) => [`GIT_CONFIG_VALUE_${at}`, value])),
    GIT_CONFIG_PARAMETERS: undefined,
    // The user's config could rewrite the address, and their .netrc could sign in.
    GIT_CONFIG_GLOBAL: nowhere,
    HOME: nowhere,
    GIT_DIR: folder,
    GIT_ALLOW_PROTOCOL: "https:http",
    GIT_ASKPASS: "",
    GIT_TERMINAL_PROMPT: "0",
    GIT_SSL_CAINFO: process.env.GIT_SSL_CAINFO,
  });
  const format = commits[0]?.length === 64 ? "sha256" : "sha1";
  const refs = commits.map((commit) => `${commit}:refs/fetched/${commit}`);
  const flags = ["--quiet", "--depth=1", "--no-tags", "--no-write-fetch-head"];
  const limit = AbortSignal.timeout(TIMEOUT_MINUTES * 60_000);
  const signal = AbortSignal.any(stop ? [stop, limit] : [limit]);
  try {
    await git.run(["init", "--quiet", "--bare", "--template=", `--object-format=${format}`]);
    await git.run(["fetch", ...flags, "--no-recurse-submodules", "--", url, ...refs], { signal });
  } catch (error) {
    stop?.throwIfAborted();
    if (limit.aborted) throw new Error(`git took more than ${TIMEOUT_MINUTES} minutes`);
    throw new Error(withoutCredential(errorMessage(error), authorization).replace(/\s+/g, " "));
  }
}

/** Git repeats what a server says, and a server may repeat what it was sent. */
function withoutCredential(message: string, authorization: string | undefined): string {
  const encoded = authorization?.split(" ").at(-1);
  if (!encoded) return message;
  const password = Buffer.from(encoded, "base64").toString().split(":")[1] || encoded;
  return message.replaceAll(encoded, "***").replaceAll(password, "***");
}
