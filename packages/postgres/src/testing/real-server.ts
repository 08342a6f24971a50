import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pRetry from "p-retry";
import { Client } from "pg";
import { PASSWORD, unusedUrl } from "./silent-server.ts";

export interface RealServer extends AsyncDisposable {
  /** Of an empty database, as its superuser. */
  url: string;
  /** The server's self-signed certificate, for `localhost`. */
  certificate: string;
  /** Sends the signal to every process of the server. */
  signal(name: "SIGKILL" | "SIGSTOP"): void;
  /** Starts a killed server again, with its data. */
  restart(): Promise<void>;
}

/** PostgreSQL refuses to run as root. */
const NOBODY = 65534;

/** A new cluster of the PostgreSQL in `POSTGRES_BIN`, on loopback, with a password and TLS. */
export async function startRealServer(): Promise<RealServer> {
  const bin = process.env.POSTGRES_BIN;
  if (!bin) throw new Error("Set POSTGRES_BIN to what scripts/install-postgres.sh prints.");
  const folder = mkdtempSync(join(tmpdir(), "revtrace-postgres-"));
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder, env: { PATH: `${bin}:${process.env.PATH}` } };
  const run = (program: string, args: string): void => {
    execFileSync(program, args.split(" "), { ...options, stdio: "pipe" });
  };
  writeFileSync(join(folder, "password"), PASSWORD, { mode: 0o644 });
  run("initdb", "-D data -U postgres --pwfile password -A scram-sha-256 -E UTF8 --no-sync");
  run(
    "openssl",
    "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost -keyout data/server.key -out data/server.crt",
  );

  const url = await unusedUrl();
  async function start(): Promise<{ pid: number; exited: Promise<unknown> }> {
    const args = ["-D", "data", "-h", "127.0.0.1", "-p", new URL(url).port, "-k", "", "-l"];
    const child = spawn("postgres", args, { ...options, stdio: "ignore" });
    const exited = once(child, "exit");
    await pRetry(() => ping(url), { retries: 600, factor: 1, minTimeout: 50 });
    return { pid: Number(child.pid), exited };
  }
  let server = await start();
  let killed = false;

  const signal: RealServer["signal"] = (name) => {
    signalAll(server.pid, name);
    killed = name === "SIGKILL";
  };
  async function restart(): Promise<void> {
    await server.exited;
    server = await start();
    killed = false;
  }
  return {
    url,
    certificate: join(folder, "data", "server.crt"),
    signal,
    restart,
    async [Symbol.asyncDispose]() {
      if (killed) await restart();
      // Only a server that stops by itself frees its shared memory.
      signalAll(server.pid, "SIGCONT");
      process.kill(server.pid, "SIGQUIT");
      await server.exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function ping(url: string): Promise<void> {
  const client = new Client(url);
  await client.connect();
  await client.end();
}

/** Each child is in a process group of its own, so no one signal reaches them all. */
function signalAll(parent: number, name: NodeJS.Signals): void {
  // A stopped parent neither starts a child nor reaps one, so the list stays true.
  process.kill(parent, "SIGSTOP");
  const children = execFileSync("pgrep", ["-P", String(parent)], { encoding: "utf8" });
  for (const pid of [...children.trim().split("\n"), parent]) process.kill(Number(pid), name);
}
