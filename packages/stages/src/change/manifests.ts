import { posix } from "node:path";

const MANIFEST_OF_LOCKFILE = new Map([
  ["package-lock.json", "package.json"],
  ["npm-shrinkwrap.json", "package.json"],
  ["pnpm-lock.yaml", "package.json"],
  ["yarn.lock", "package.json"],
  ["uv.lock", "pyproject.toml"],
  ["poetry.lock", "pyproject.toml"],
  ["Cargo.lock", "Cargo.toml"],
  ["go.sum", "go.mod"],
  ["go.work.sum", "go.mod"],
]);

const MANIFESTS = new Set(MANIFEST_OF_LOCKFILE.values());

export function isManifest(path: string): boolean {
  return MANIFESTS.has(posix.basename(path));
}

/** A workspace keeps one lockfile for the manifests in all of its folders. */
export function isManifestForLockfile(path: string, lockfile: string): boolean {
  const { dir, base } = posix.parse(lockfile);
  return (
    MANIFEST_OF_LOCKFILE.get(base) === posix.basename(path) &&
    (dir === "" || path.startsWith(`${dir}/`))
  );
}
