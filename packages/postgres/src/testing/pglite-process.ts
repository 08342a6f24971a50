// Serves one empty database to the parent, and sends it the address.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { vector } from "@electric-sql/pglite-pgvector";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";

process.on("disconnect", () => process.exit());

// An empty database takes seconds to make, so it is saved. PGlite's path holds its version.
const name = `pglite-${hash("sha256", import.meta.resolve("@electric-sql/pglite"))}.tar`;
const saved = join(import.meta.dirname, "../../node_modules/.cache", name);
const loadDataDir = existsSync(saved) ? new Blob([readFileSync(saved)]) : undefined;
const hasPgvector = process.argv[2] === "true";
const db = await PGlite.create({ loadDataDir, extensions: hasPgvector ? { vector } : {} });
if (!loadDataDir) {
  mkdirSync(dirname(saved), { recursive: true });
  writeFileSync(`${saved}.${process.pid}`, await (await db.dumpDataDir("none")).bytes());
  renameSync(`${saved}.${process.pid}`, saved);
}

// Loading it is slow, and would count toward the first migration's timeout.
if (hasPgvector) await db.exec("CREATE EXTENSION vector; DROP EXTENSION vector");
const server = new PGLiteSocketServer({ db, port: 0, maxConnections: 100 });
await server.start();
process.send?.(server.getServerConn());
