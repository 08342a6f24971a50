import { hash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, type Phrase } from "@revtrace/core";
import { errorMessage, ifAvailable, phrase, setting } from "@revtrace/core/internal";
import { ForgeError } from "@revtrace/forge";
import { type ForgeKind, findForgeKind } from "@revtrace/forge/internal";
import { decodeText } from "@revtrace/workspace/internal";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import { formatReference, type Pin } from "./reference.ts";
import { findForgeOfClone } from "./shared-host.ts";

export interface SharedOptions {
  /** The kind of host that the change is on. By default, that of the clone's origin. */
  forge?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** A file of another repository on the same host. A commit never changes, so it is fetched once. */
export async function readShared(
  setup: Setup,
  pin: Pin,
  path: string,
  { forge, signal }: SharedOptions,
): Promise<string> {
  // A change on a host can do without a repository that git refuses.
  const repository = await locateRepository(setup).catch(() => undefined);
  const kind = forge ? findForgeKind(forge) : await findForgeOfClone(repository, setup.env);
  // A job's state may come from a cache that the change under review could write to.
  if (setup.isCI) return fetchShared(setup, kind, pin, path, signal);

  const key = hash(
    "sha256",
    `${kind.readHost(setup.env)?.apiUrl} ${formatReference({ pin, path })}`,
  );
  const file = join(findStateFolder(setup, repository), "shared-configs", key);
  const kept = await readKept(file);
  if (kept !== undefined) return kept;
  const text = await fetchShared(setup, kind, pin, path, signal);
  await keep(file, text).catch((error: unknown) =>
    setup.warn(`The shared config could not be kept for later reviews: ${errorMessage(error)}`),
  );
  return text;
}

async function fetchShared(
  { env, say, hurried }: Setup,
  kind: ForgeKind,
  pin: Pin,
  path: string,
  signal: AbortSignal | undefined,
): Promise<string> {
  const [usual = ""] = kind.tokenVariables;
  // One for each kind of host, so that no host is sent another's.
  const variable = usual.replace(/TOKEN$/, "CONFIG_TOKEN");
  const token = env[variable]?.trim();
  const forge = kind.connect({
    env: token ? { ...env, [usual]: token } : env,
    signal,
    hurried,
    onWait: say,
  });
  const what = `the shared config ${formatReference({ pin, path })} from ${forge.host.webUrl}`;
  const tokenName = ifAvailable(setting.configToken, variable);
  const access = `may read the contents of ${pin.owner}/${pin.repo}`;
  const cure = token
    ? phrase`Check that ${tokenName} has not expired, and ${access}.`
    : phrase`If the repository is private, set ${tokenName} to a token that ${access}. A job's own token often can't.`;
  const refusal = (reason: Phrase): InputError =>
    new InputError(phrase`Can't read ${what}. ${reason}`);

  say(`Reading ${what}.`);
  const bytes = await forge
    .files(pin)
    .readFile(pin.commit, path)
    .catch((error: unknown) => {
      signal?.throwIfAborted();
      if (!(error instanceof ForgeError)) throw error;
      const isDenied = error.kind === "refused" && [401, 403].includes(error.status ?? 0);
      throw refusal(isDenied ? phrase`${error.message}. ${cure}` : error.message);
    });
  if (bytes) return decodeText(bytes);
  throw refusal(
    phrase`No such file was found. Check \`extends\`, and that the commit is pushed. ${cure}`,
  );
}

/** The first line is a digest of the rest, since half of a config may be a valid one. */
async function readKept(file: string): Promise<string | undefined> {
  const stored = await readFile(file, "utf8").catch(() => "");
  const text = stored.slice(stored.indexOf("\n") + 1);
  return stored === withDigest(text) ? text : undefined;
}

async function keep(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, withDigest(text), { mode: 0o600 });
}

function withDigest(text: string): string {
  return `${hash("sha256", text)}\n${text}`;
}
