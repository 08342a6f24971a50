import { setTimeout as delay } from "node:timers/promises";
import { InputError } from "@revtrace/core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { Database } from "./database.ts";
import { PASSWORD, sql, startServer, startSilentServer, unusedUrl } from "./testing/index.ts";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

function open(component, steps, options = {}) {
  const database = new Database(
    { url: server.url, repository: "shop", ...options },
    { component, steps },
  );
  onTestFinished(() => database.close());
  return database;
}

const PING = "SELECT $1::text AS name";
const readVersions = async (component) =>
  (await sql(server.url, "SELECT * FROM revtrace.migrations ORDER BY version"))
    .filter((row) => row.component === component)
    .map(({ version }) => version);

test("each step runs once, and an older release refuses what a newer one made", async () => {
  const steps = ["CREATE TABLE revtrace.a AS SELECT 1 AS n", "UPDATE revtrace.a SET n = n + 1"];
  await open("a", steps.slice(0, 1)).query(PING);
  await open("a", steps).query(PING);
  expect(await open("a", steps).query("SELECT n, $1::text AS name FROM revtrace.a")).toEqual([
    { n: 2, name: "shop" },
  ]);
  await expect(open("a", steps.slice(0, 1)).query(PING)).rejects.toThrow(
    /newer release.*version 2, and this one knows 1.*Upgrade/,
  );
  expect(await readVersions("a")).toEqual([1, 2]);
});

test("a step that fails leaves nothing of its migration", async () => {
  const first = "CREATE TABLE revtrace.b ()";
  const broken = open("b", [first, "SELECT 1 / 0"]);
  await expect(broken.query(PING)).rejects.toThrow(/division by zero/);
  await broken.close();
  await open("b", [first]).query(PING);
  expect(await readVersions("b")).toEqual([1]);
});

test("a refused statement is no outage, and a closed database opens again", async () => {
  const database = open("c", []);
  await expect(database.query(`${PING} FROM missing`)).rejects.toThrow(/does not exist/);
  expect(database.outage).toBeUndefined();
  await database.close();
  expect(await database.query(PING)).toEqual([{ name: "shop" }]);
});

test("time that this process spends computing is not the server's silence", async () => {
  const database = open("c", [], { timeoutMs: 2000 });
  await database.query(PING);
  const rows = database.query(`${PING} FROM pg_sleep(0.05)`);
  await delay(1);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
  expect(await rows).toEqual([{ name: "shop" }]);
});

test("a server that is down is named, without the password", async () => {
  const error = await open("d", [], { url: await unusedUrl() })
    .query(PING)
    .catch((error) => error);
  expect(error.message).toMatch(/^PostgreSQL at 127.0.0.1:\d+\/postgres: connect ECONNREFUSED/);
  expect(error.stack).not.toContain(PASSWORD);
});

test("a silent server is waited for once, and tried again after a rest", async () => {
  await using silent = await startSilentServer();
  const database = open("e", [], { url: silent.url, timeoutMs: 200 });
  const fail = () => database.query(PING).catch((error) => error);
  const errors = await Promise.all(Array.from({ length: 20 }, fail));
  expect(errors[0].message).toMatch(/no answer came in 0.2 s/);
  expect([new Set(errors).size, silent.connections.length]).toEqual([1, 1]);
  await delay(2500);
  expect([await fail(), silent.connections.length]).toEqual([errors[0], 2]);
});

test.each([
  { repository: "" },
  { repository: "a\0b" },
  { repository: undefined },
  { timeoutMs: 0 },
  { url: undefined },
])("%j is refused", (options) => {
  expect(() => open("f", [], options)).toThrow(InputError);
});
