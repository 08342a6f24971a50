import { lstat, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { signMessage, verifySignature } from "@revtrace/core/internal";

export interface StatePlace {
  folder: string;
  secret: string;
  /** The host and name of the one repository whose runs may use it. */
  repository: string;
}

export const STATE_FILE = "state";
export const MAX_STATE_BYTES = 16 * 2 ** 20;

const FORMAT = "revtrace-state 1";

/** A file's first line holds the format, and the signature of this. */
function toSignedMessage(payload: Buffer, { repository }: StatePlace): Buffer {
  return Buffer.concat([Buffer.from(`${FORMAT}\n${repository}\n`), payload]);
}

export async function hasState(folder: string): Promise<boolean> {
  return Boolean(await lstat(join(folder, STATE_FILE)).catch(() => undefined));
}

/** Nothing is parsed before it verifies. Throws what is wrong with the file. */
export async function readState(place: StatePlace): Promise<string> {
  const path = join(place.folder, STATE_FILE);
  const stats = await lstat(path);
  if (!stats.isFile()) throw new Error("it is not a plain file");
  if (stats.size > MAX_STATE_BYTES) throw new Error("it is larger than any that Revtrace writes");
  const file = await readFile(path);
  const end = file.indexOf("\n") + 1;
  const [header, payload] = [file.toString("utf8", 0, end), file.subarray(end)];
  const signature = header.startsWith(`${FORMAT} `) ? header.slice(FORMAT.length + 1, -1) : "";
  if (verifySignature(toSignedMessage(payload, place), signature, place.secret)) {
    return payload.toString();
  }
  throw new Error("it was not signed with this secret for this repository");
}

export async function writeState(place: StatePlace, text: string): Promise<void> {
  const payload = Buffer.from(text);
  const signature = signMessage(toSignedMessage(payload, place), place.secret);
  const file = Buffer.concat([Buffer.from(`${FORMAT} ${signature}\n`), payload]);
  if (file.length > MAX_STATE_BYTES) throw new Error(`it is over ${MAX_STATE_BYTES} bytes`);
  const path = join(place.folder, STATE_FILE);
  await mkdir(place.folder, { recursive: true });
  // What was restored under this name may be a link to another file.
  await rm(path, { force: true, recursive: true });
  await writeFile(path, file, { flag: "wx" });
}
