// Pushes and publishes what `prepare.ts` built. After a failure, a second run does what is left.
// It holds the right to publish, so it imports no package.
// Usage: node scripts/release/publish.ts FOLDER REGISTRY_URL
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  BUNDLE_FILE,
  BUNDLED_REF,
  git,
  RELEASE_FILE,
  type Release,
  remoteTags,
  stop,
} from "./release.ts";

const [, , given, registry] = process.argv;
if (!given || !registry) stop("Name the folder that prepare.ts wrote, and the registry's URL.");
const folder = resolve(given);
const { version, commit, packages }: Release = JSON.parse(
  readFileSync(join(folder, RELEASE_FILE), "utf8"),
);
const registryFlags = [`--registry=${registry}`, `--@revtrace:registry=${registry}`];
const tag = `v${version}`;
const isPrerelease = version.includes("-");

// The tag comes first, because the published CLI writes workflows that name its commit.
const tags = remoteTags();
if (tags.has(tag) && tags.get(tag) !== commit) {
  stop(`${tag} names another commit than this release's. Prepare the release again.`);
}
git(["fetch", "--quiet", join(folder, BUNDLE_FILE), BUNDLED_REF]);
git(["push", "--quiet", "origin", `${commit}:refs/tags/${tag}`]);

const later = [...tags.keys()].filter(
  (other) =>
    /^v\d+\.\d+\.\d+$/.test(other) && other.localeCompare(tag, "en", { numeric: true }) > 0,
);
// Finishing an old release must not take `latest` or the major tag back.
const channel = isPrerelease ? "next" : later.length > 0 ? "previous" : "latest";
for (const { name, tarball } of packages) {
  if (isPublished(name)) console.log(`${name}@${version} is published already.`);
  else publish(name, tarball);
}

const [major] = tag.split(".");
if (!isPrerelease && !later.some((other) => other.startsWith(`${major}.`))) {
  git(["push", "--quiet", "--force", "origin", `${commit}:refs/tags/${major}`]);
}
console.log(`Released ${tag}.`);

function isPublished(name: string): boolean {
  const args = ["view", `${name}@${version}`, "version", "--json", "--prefer-online"];
  const viewed = spawnSync("npm", [...args, ...registryFlags], { cwd: folder, encoding: "utf8" });
  if (viewed.status === 0) return viewed.stdout.includes(`"${version}"`);
  if (viewed.stdout?.includes('"E404"')) return false;
  stop(`${viewed.stdout}\nThe registry didn't say whether it has ${name}. Run this again.`);
}

function publish(name: string, tarball: string): void {
  // npm trades the workflow's identity for a token by itself, and then adds provenance.
  const args = [
    "publish",
    `./${tarball}`,
    "--access=public",
    `--tag=${channel}`,
    "--loglevel=warn",
  ];
  if (
    spawnSync("npm", [...args, ...registryFlags], { cwd: folder, stdio: "inherit" }).status !== 0
  ) {
    stop(
      `${name} was not published. A package's first version must be published by hand, and its trusted publisher set after that: see CONTRIBUTING.md. Then run this again.`,
    );
  }
}
