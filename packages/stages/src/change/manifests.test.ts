import { expect, test } from "vitest";
import { isManifestForLockfile } from "./manifests.ts";

test.each([
  ["package.json", "yarn.lock", true],
  ["web/app/package.json", "web/pnpm-lock.yaml", true],
  ["api/go.mod", "go.work.sum", true],
  ["website/package.json", "web/pnpm-lock.yaml", false],
  ["package.json", "Cargo.lock", false],
])("%s is locked by %s: %s", (manifest, lockfile, expected) => {
  expect(isManifestForLockfile(manifest, lockfile)).toBe(expected);
});
