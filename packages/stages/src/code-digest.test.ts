import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { digestSource } from "../../../scripts/bundle/source-digest.ts";

const needing = (name) => JSON.stringify({ dependencies: { [`@revtrace/${name}`]: "", zod: "" } });
const TREE = {
  "pnpm-lock.yaml": "zod: 4\n",
  "packages/stages/package.json": needing("middleware"),
  "packages/stages/src/prompts/messages.ts": "one\ntwo\n",
  "packages/middleware/package.json": needing("core"),
  "packages/middleware/src/index.ts": "",
  "packages/core/package.json": "{}",
  "packages/core/src/fence.ts": "",
};

function digestWith(edits) {
  using folder = createTempFolder();
  for (const [path, text] of Object.entries({ ...TREE, ...edits })) {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    writeFileSync(join(folder.path, path), text);
  }
  return digestSource(join(folder.path, "packages/stages"));
}

test.each([
  "packages/stages/src/prompts/messages.ts",
  "packages/stages/src/new/prompt.md",
  "packages/core/src/fence.ts",
  "pnpm-lock.yaml",
])("the code's digest changes with %s", (path) => {
  expect(digestWith({ [path]: "edited" })).not.toBe(digestWith({}));
});

test("it is the same in another folder, with other line ends, tests and unrelated packages", () => {
  const edits = {
    "packages/stages/src/prompts/messages.ts": "one\r\ntwo\r\n",
    "packages/stages/src/prompts/messages.test.ts": "edited",
    "packages/report/src/index.ts": "edited",
  };
  expect(digestWith(edits)).toBe(digestWith({}));
});
