import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Client } from "pg";
import { startRealServer } from "./real-server.ts";

export interface TestServer extends AsyncDisposable {
  /** Of an empty database, as its superuser. */
  url: string;
}

/** A real server when `POSTGRES_BIN` names its programs' folder, and otherwise PGlite. */
export function startServer(): Promise<TestServer> {
  return process.env.POSTGRES_BIN ? startRealServer() : startPGlite();
}

/**
 * Behind a socket, so that the real driver is what talks to it. It has a process of its own, since
 * one that has held its memory takes several times as long to start git.
 */
export async function startPGlite({ pgvector = true } = {}): Promise<TestServer> {
  const child = fork(join(import.meta.dirname, "pglite-process.ts"), [String(pgvector)], {
    execArgv: [],
  });
  const exited = once(child, "exit");
  const [address] = await Promise.race([once(child, "message"), exited]);
  if (typeof address !== "string") throw new Error("PGlite ended before it was ready.");
  return {
    url: `postgres://postgres:postgres@${address}/postgres`,
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}

/** Runs statements on a connection of their own, and returns the last one's rows. */
export async function sql(url: string, text: string): Promise<Record<string, unknown>[]> {
  const client = new Client(url);
  await client.connect();
  try {
    return [await client.query(text)].flat().at(-1)?.rows ?? [];
  } finally {
    await client.end();
  }
}
