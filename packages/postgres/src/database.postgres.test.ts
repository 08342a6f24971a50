import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Database } from "./database.ts";
import { PASSWORD, sql, startRealServer } from "./testing/index.ts";

const server = await startRealServer();
afterAll(() => server[Symbol.asyncDispose]());

const PING = "SELECT $1::text";

function open(url, { steps = [], ...options } = {}) {
  const database = new Database({ url, repository: "shop", ...options }, { component: "a", steps });
  onTestFinished(() => database.close());
  return database;
}

test("sslmode means what it does to psql", async () => {
  const encrypted = async (parameters, host = "127.0.0.1") => {
    const database = open(`${server.url.replace("127.0.0.1", host)}?${parameters}`);
    const rows = await database.query(`${PING}, ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()`);
    return rows[0].ssl;
  };
  const trusted = `sslrootcert=${server.certificate}`;
  expect(await encrypted("sslmode=disable")).toBe(false);
  expect(await encrypted("sslmode=require")).toBe(true);
  expect(await encrypted(`sslmode=verify-ca&${trusted}`)).toBe(true);
  expect(await encrypted(`sslmode=verify-full&${trusted}`, "localhost")).toBe(true);
  await expect(encrypted("sslmode=verify-full", "localhost")).rejects.toThrow(/self-signed/);
  await expect(encrypted("sslmode=verify-full&sslrootcert=absent.crt")).rejects.toThrow(/ENOENT/);
});

test("verify-full refuses a trusted certificate that is another host's", async () => {
  const url = `${server.url}?sslmode=verify-full&sslrootcert=${server.certificate}`;
  await expect(open(url).query(PING)).rejects.toThrow(/does not match/);
});

test("a wrong or missing password, or a wrong database, is told with its cure", async () => {
  await expect(open(server.url.replace(PASSWORD, "wrong")).query(PING)).rejects.toThrow(
    /authentication failed.*Check the URL's user/,
  );
  await expect(open(server.url.replace(`:${PASSWORD}`, "")).query(PING)).rejects.toThrow(
    /wants a password. Add it/,
  );
  await expect(open(`${server.url}-absent`).query(PING)).rejects.toThrow(/not exist. Create it/);
});

test("a user needs no more than a schema that an administrator made for it", async () => {
  await sql(server.url, `CREATE USER runner PASSWORD '${PASSWORD}'`);
  const url = server.url.replace("//postgres:", "//runner:");
  const steps = ["CREATE TABLE revtrace.a ()"];
  await expect(open(url, { steps }).query(PING)).rejects.toThrow(/permission denied.*Grant/);
  await sql(server.url, "CREATE SCHEMA revtrace AUTHORIZATION runner");
  expect(await open(url, { steps }).query(`${PING} FROM revtrace.a`)).toEqual([]);
});

test("a server that freezes fails a statement, holds up no close, and is used once it is back", async () => {
  await using own = await startRealServer();
  const [busy, idle] = [open(own.url, { timeoutMs: 1500 }), open(own.url)];
  await Promise.all([busy.query(PING), idle.query(PING)]);
  own.signal("SIGSTOP");
  await expect(busy.query(PING)).rejects.toThrow(/no answer came/);
  await idle.close();

  own.signal("SIGKILL");
  await own.restart();
  await expect(busy.query(PING)).rejects.toBe(busy.outage);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect([await busy.query(PING), busy.outage]).toEqual([[{ text: "shop" }], undefined]);
});
