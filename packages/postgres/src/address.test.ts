import { InputError } from "@revtrace/core";
import { Client } from "pg";
import { expect, test } from "vitest";
import { parseAddress } from "./address.ts";

const createClient = (url) => new Client(parseAddress(url).connectionString);

test.each([
  ["postgres://ci:hunter2@db.example:5433/shop", "db.example:5433/shop"],
  [" postgresql://ci:hunter2@[::1]/shop?sslmode=require\n", "[::1]/shop"],
  ["postgres://db.example/shop?user=ci&password=hunter2", "db.example/shop"],
  ["postgres:///shop?host=/run/postgresql&password=hunter2", "/run/postgresql/shop"],
  ["postgres://ci:hunter2@/shop?host=/run/postgresql", "/run/postgresql/shop"],
  ['"postgres://ci:hunter2@db.example/shop"', "db.example/shop"],
  ["'postgres://db.example/shop?password=hunter2'\r", "db.example/shop"],
])("%j is shown as %s, and the driver gets its password", (url, name) => {
  expect([parseAddress(url).name, createClient(url).password]).toEqual([name, "hunter2"]);
});

test("any password survives percent-encoding", () => {
  const password = "p@ss/w?r#d %41+é:";
  const url = `postgres://ci:${encodeURIComponent(password)}@db.example/shop`;
  expect(createClient(url).password).toBe(password);
});

test.each([
  ["hunter2", /malformed/],
  ["host=db.example password=hunter2", /malformed/],
  ["mysql://ci:hunter2@db.example/shop", /malformed/],
  ["postgres://ci:hunter2@db.example:port/shop", /malformed/],
  ["postgres://ci:12/hunter2@db.example/shop", /percent-encode/],
  ["postgres://ci:12?hunter2@db.example/shop", /percent-encode/],
  ["postgres://ci:12#hunter2@db.example/shop", /percent-encode/],
  ["postgres://ci:hunter2%@db.example/shop", /percent-encode/],
  ["postgres:///shop?password=hunter2", /no host/],
  ["postgres://ci:hunter2@/shop", /malformed/],
  ["postgres://db.example/shop&user=ci&password=hunter2", /out of place/],
  ["postgres://db.example/shop user=ci password=hunter2", /out of place/],
  ["postgres://db.example;password=hunter2", /out of place/],
  ["postgres://ci:hunter2@db.example/shop?sslmode=prefer", /disable, require/],
  ["postgres://ci:hunter2@db.example/shop?sslmode=verify-ca", /sslrootcert/],
])("%s is refused without being quoted", (url, cure) => {
  expect(() => parseAddress(url)).toThrow(InputError);
  expect(() => parseAddress(url)).toThrow(cure);
  expect(() => parseAddress(url)).not.toThrow(/hunter2/);
});

test("sslrootcert=system means full verification, not a file", () => {
  expect(createClient("postgres://db.example/shop?sslrootcert=system").ssl).toEqual({});
});

test.each([
  ["db.example/shop", true],
  ["localhost.example/shop", true],
  ["localhost/shop?host=db.example", true],
  ["db.example/shop?sslmode=disable", false],
  ["127.0.0.1:5433/shop", false],
  ["[::1]/shop", false],
  ["/shop?host=/run/postgresql", false],
])("the connection to %s is encrypted: %s", (address, encrypted) => {
  expect(Boolean(createClient(`postgres://${address}`).ssl)).toBe(encrypted);
});
