import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { InputError } from "@revtrace/core";
import { createTempFolder } from "@revtrace/testkit";
import { expect, it } from "vitest";
import { readDiff, readSavedDiff } from "./index.ts";

const TEXT = "+más 日本\r\n";
const bytewise = (bytes) => Readable.from(Array.from(bytes, (byte) => Buffer.of(byte)));

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("reads %s from a file and from a stream", async (_, bytes) => {
  using folder = createTempFolder();
  writeFileSync(join(folder.path, "a.diff"), bytes);
  expect(await readDiff(join(folder.path, "a.diff"))).toBe(TEXT);
  expect(await readDiff(bytewise(bytes))).toBe(TEXT);
});

it("keeps the UTF-8 beside foreign bytes whole, and tells such bytes apart by a digest", async () => {
  const read = (line) =>
    readSavedDiff(bytewise(Buffer.concat([Buffer.from(line, "latin1"), Buffer.from(TEXT)])));
  const [one, other] = [await read("+café\n"), await read("+cafè\n")];
  expect(one.diff).toBe(`+caf\uFFFD\n${TEXT}`);
  expect(one.bytesDigest).not.toBe(other.bytesDigest);
});

it.each([
  ["nothing", Buffer.alloc(0)],
  ["white space", Buffer.from(" \r\n\n")],
  ["a byte order mark", Buffer.from("\uFEFF")],
  ["what PowerShell saves of no output", Buffer.from("\uFEFF\r\n", "utf16le")],
])("refuses %s", async (_, bytes) => {
  await expect(readDiff(bytewise(bytes))).rejects.toThrow(/is empty.*may have failed/);
});

it("stops reading an endless stream at the limit", async () => {
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(1_000_000)) });
  await expect(readDiff(endless)).rejects.toThrow(/limit of 50 MB/);
});

it("names a missing file and a folder", async () => {
  using folder = createTempFolder();
  await expect(readDiff(join(folder.path, "x"))).rejects.toThrow(/x: there is no such file/);
  await expect(readDiff(folder.path)).rejects.toThrow(/it is a folder/);
  await expect(readDiff(folder.path)).rejects.toBeInstanceOf(InputError);
});
