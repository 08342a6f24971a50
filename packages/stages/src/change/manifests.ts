import { posix } from "node:path";

/** By file name. A central manifest sets the versions of the projects in other folders too. */
const KINDS: readonly { lockfile: RegExp; manifest: RegExp; isCentral?: true }[] = [
  {
    lockfile: /^(?:(?:package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|(?:yarn|bun)\.lock)$/,
    manifest: /^package\.json$/,
  },
  { lockfile: /^pnpm-lock\.yaml$/, manifest: /^pnpm-workspace\.yaml$/ },
  { lockfile: /^(?:uv|poetry)\.lock$/, manifest: /^pyproject\.toml$/ },
  { lockfile: /^Pipfile\.lock$/, manifest: /^Pipfile$/ },
  { lockfile: /^Cargo\.lock$/, manifest: /^Cargo\.toml$/ },
  { lockfile: /^go(?:\.work)?\.sum$/, manifest: /^go\.mod$/ },
  { lockfile: /^composer\.lock$/, manifest: /^composer\.json$/ },
  { lockfile: /^(?:Gemfile\.lock|gems\.locked)$/, manifest: /^(?:Gemfile|gems\.rb)$|\.gemspec$/ },
  { lockfile: /^packages\.lock\.json$/, manifest: /\.(?:cs|fs|vb)proj$/ },
  { lockfile: /^packages\.lock\.json$/, manifest: /^Directory\.\w+\.props$/, isCentral: true },
  { lockfile: /gradle\.lockfile$/, manifest: /\.gradle(?:\.kts)?$/ },
  { lockfile: /gradle\.lockfile$/, manifest: /\.versions\.toml$/, isCentral: true },
];

export function isManifest(path: string): boolean {
  const name = posix.basename(path);
  return KINDS.some(({ manifest }) => manifest.test(name));
}

/** A workspace keeps one lockfile for the manifests in all of its folders. */
export function isManifestForLockfile(path: string, lockfilePath: string): boolean {
  const { dir, base } = posix.parse(lockfilePath);
  return KINDS.some(
    ({ lockfile, manifest, isCentral }) =>
      lockfile.test(base) &&
      manifest.test(posix.basename(path)) &&
      (isCentral || dir === "" || path.startsWith(`${dir}/`)),
  );
}
