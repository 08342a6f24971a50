import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { replaceFile } from "./index.ts";

test("the last write wins, though an earlier one is slower or fails", async () => {
  using folder = createTempFolder();
  const file = join(folder.path, "report.json");
  const writes = ["x".repeat(5_000_000), undefined, "last"].map((text) => replaceFile(file, text));
  const outcomes = (await Promise.allSettled(writes)).map(({ status }) => status);
  expect(outcomes).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect([readFileSync(file, "utf8"), readdirSync(folder.path)]).toEqual(["last", ["report.json"]]);
});
