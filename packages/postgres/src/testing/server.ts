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

/** Behind a socket, so that the real driver is what talks to it. */
export async function startPGlite({ pgvector = true } = {}): Promise<TestServer> {
  const { PGlite } = await import("@electric-sql/pglite");
  const { vector } = await import("@electric-sql/pglite-pgvector");
  const { PGLiteSocketServer } = await import("@electric-sql/pglite-socket");
  const db = await PGlite.create({ extensions: pgvector ? { vector } : {} });
  // Loading it is slow, and would count toward the first migration's timeout.
  if (pgvector) await db.exec("CREATE EXTENSION vector; DROP EXTENSION vector");
  const server = new PGLiteSocketServer({ db, port: 0, maxConnections: 100 });
  await server.start();
  return {
    url: `postgres://postgres:postgres@${server.getServerConn()}/postgres`,
    async [Symbol.asyncDispose]() {
      await server.stop();
      await db.close();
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
