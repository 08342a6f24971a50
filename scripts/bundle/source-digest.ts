import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

const SCOPE = "@revtrace/";
const TEST_CODE = /\.(?:test|fixture)\.ts$|(?:^|\/)testing\//;

/** A package's `src/code-digest.ts` calls `digestSource`, and a build puts the result in its place. */
export const CODE_DIGEST_MODULE = /[\\/]packages[\\/][^\\/]+[\\/]src[\\/]code-digest\.ts$/;

export function renderCodeDigestModule(path: string): string {
  return `export const CODE_DIGEST = "${digestSource(join(path, "../.."))}";`;
}

/**
 * A digest of all the source of the package in `folder`, of our packages that it depends on, and of
 * the lockfile. Turbo watches the same files, so a cached build can't hold a stale digest.
 */
export function digestSource(folder: string): string {
  const root = join(folder, "../..");
  const folders = new Set([join(folder)]);
  // The loop also visits what it adds.
  for (const each of folders) {
    const { dependencies = {} } = JSON.parse(readFileSync(join(each, "package.json"), "utf8"));
    const own = Object.keys(dependencies).filter((name) => name.startsWith(SCOPE));
    for (const name of own) folders.add(join(each, "..", name.slice(SCOPE.length)));
  }
  const paths = [...folders]
    .flatMap((each) => readdirSync(join(each, "src"), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)).replaceAll(sep, "/"))
    .filter((path) => !TEST_CODE.test(path));
  // Git may check the same commit out with either line end.
  const read = (path: string): string =>
    readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n");
  const files = ["pnpm-lock.yaml", ...paths.sort()].map((path) => [path, read(path)]);
  return hash("sha256", JSON.stringify(files));
}
