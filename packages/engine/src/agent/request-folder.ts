// A run's `requests/` holds each request as `<id>.txt`, each reply as `<id>.reply.json`, and while
// the run waits, the list `open.json`. Only the process that holds the run writes there.

import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  OPEN_REQUESTS_FILE,
  REQUESTS_FOLDER,
  waitsForAgent,
} from "@revtrace/artifact-store/internal";
import { parseJson } from "@revtrace/core/internal";
import { replaceFile } from "@revtrace/workspace/internal";
import { z } from "zod";
import { OpenRequest } from "./answers-needed.ts";
import { isPlainId } from "./plain-id.ts";

/** How far back a new run looks for one that was left waiting. */
const RECENT_RUNS = 20;

const StoredReply = z.object({
  schemaVersion: z.literal(1),
  /** Of the reply as it was handed in, to know it if it comes again. */
  digest: z.string(),
  json: z.string(),
});
export type StoredReply = z.infer<typeof StoredReply>;

const OpenList = z.object({
  schemaVersion: z.literal(1),
  requests: z.array(OpenRequest.omit({ file: true })),
});

export class RequestFolder {
  readonly #path: string;

  constructor(runFolder: string) {
    this.#path = join(runFolder, REQUESTS_FOLDER);
  }

  /** The folders of the latest runs beside this one that are still waiting. */
  async listWaitingNeighbours(): Promise<RequestFolder[]> {
    const runs = dirname(dirname(this.#path));
    const recent = (await readdir(runs)).sort().reverse().slice(0, RECENT_RUNS);
    return recent
      .map((name) => new RequestFolder(join(runs, name)))
      .filter((folder) => folder.isWaiting && folder.#path !== this.#path);
  }

  get isWaiting(): boolean {
    return waitsForAgent(dirname(this.#path));
  }

  locateRequest(id: string): string {
    return join(this.#path, `${id}.txt`);
  }

  /** Any text is safe to ask about. */
  knows(id: string): boolean {
    const files = [this.locateRequest(id), join(this.#path, `${id}.reply.json`)];
    return isPlainId(id) && files.some((file) => existsSync(file));
  }

  writeRequest(id: string, text: string): Promise<void> {
    return this.#write(`${id}.txt`, text);
  }

  readReply(id: string): Promise<StoredReply | undefined> {
    return this.read(`${id}.reply.json`, StoredReply);
  }

  async countReplies(): Promise<number> {
    const names = await readdir(this.#path).catch(() => []);
    return names.filter((name) => name.endsWith(".reply.json")).length;
  }

  writeReply(id: string, reply: StoredReply): Promise<void> {
    return this.writeJson(`${id}.reply.json`, reply);
  }

  async readOpen(): Promise<OpenRequest[]> {
    const { requests = [] } = (await this.read(OPEN_REQUESTS_FILE, OpenList)) ?? {};
    return requests.map((request) => ({ ...request, file: this.locateRequest(request.id) }));
  }

  writeOpen(open: readonly OpenRequest[]): Promise<void> {
    if (open.length === 0) return rm(join(this.#path, OPEN_REQUESTS_FILE), { force: true });
    const requests = open.map(({ id, stage }) => ({ id, stage }));
    return this.writeJson(OPEN_REQUESTS_FILE, { schemaVersion: 1, requests });
  }

  /** A damaged file counts as missing, so its question is asked again. */
  async read<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const text = await readFile(join(this.#path, name), "utf8").catch(() => "");
    return schema.safeParse(parseJson(text)).data;
  }

  writeJson(name: string, value: unknown): Promise<void> {
    return this.#write(name, `${JSON.stringify(value)}\n`);
  }

  async #write(name: string, text: string): Promise<void> {
    await mkdir(this.#path, { recursive: true });
    await replaceFile(join(this.#path, name), text);
  }
}
