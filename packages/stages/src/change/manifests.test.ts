import { expect, test } from "vitest";
import { isManifestOf } from "./manifests.ts";

test.each([
  ["package.json", "yarn.lock", true],
  ["web/app/package.json", "web/pnpm-lock.yaml", true],
  ["api/go.mod", "go.work.sum", true],
  ["website/package.json", "web/pnpm-lock.yaml", false],
  ["package.json", "Cargo.lock", false],
])("%s is locked by %s: %s", (manifest, lockfile, expected) => {
  expect(isManifestOf(manifest, lockfile)).toBe(expected);
});
