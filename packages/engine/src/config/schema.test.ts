import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configJsonSchema } from "./schema.ts";

const read = (path) => JSON.parse(readFileSync(join(import.meta.dirname, path), "utf8"));

test("the published schema is current (pnpm --filter @revtrace/engine schema)", () => {
  expect(read("../../../../revtrace.schema.json")).toEqual(configJsonSchema());
});
