import { readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { MAX_STATE_BYTES, readState, STATE_FILE, writeState } from "./signed-state.ts";

const TEXT = '{"review":"clean ✓"}\n';

async function written() {
  const folder = createTempFolder();
  onTestFinished(folder[Symbol.dispose]);
  const place = { folder: folder.path, secret: "s".repeat(32), repository: "host/acme/shop" };
  await writeState(place, TEXT);
  return { place, path: join(folder.path, STATE_FILE) };
}

test("state is read back only with its own secret and repository", async () => {
  const { place } = await written();
  expect(await readState(place)).toBe(TEXT);
  await expect(readState({ ...place, secret: "t".repeat(32) })).rejects.toThrow("not signed");
  await expect(readState({ ...place, repository: "host/acme/blog" })).rejects.toThrow("not signed");
});

test("no edit of the file verifies", async () => {
  const { place, path } = await written();
  const file = readFileSync(path);
  const edits = fc.tuple(fc.nat(file.length), fc.nat(120), fc.uint8Array({ maxLength: 3 }));
  const property = fc.asyncProperty(edits, async ([at, cut, added]) => {
    const edited = Buffer.concat([file.subarray(0, at), added, file.subarray(at + cut)]);
    fc.pre(!edited.equals(file));
    writeFileSync(path, edited);
    await expect(readState(place)).rejects.toThrow("not signed");
  });
  await fc.assert(property, { seed: 1 });
});

test("a link is neither read nor written through", async () => {
  const { place, path } = await written();
  const other = join(place.folder, "other");
  writeFileSync(other, "mine");
  rmSync(path);
  symlinkSync(other, path);
  await expect(readState(place)).rejects.toThrow("not a plain file");
  await writeState(place, TEXT);
  expect([readFileSync(other, "utf8"), await readState(place)]).toEqual(["mine", TEXT]);
});

test("the size is bounded both ways, and a refused write keeps the old state", async () => {
  const { place, path } = await written();
  await expect(writeState(place, " ".repeat(MAX_STATE_BYTES))).rejects.toThrow("over");
  expect(await readState(place)).toBe(TEXT);
  truncateSync(path, MAX_STATE_BYTES + 1);
  await expect(readState(place)).rejects.toThrow("larger");
});
