// Builds a release of HEAD into a folder: the tarballs, and the commit for its tag. Sends nothing.
// Usage: GITHUB_REPOSITORY=OWNER/NAME node scripts/release/prepare.ts FOLDER
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { actionCommit } from "./action-commit.ts";
import { BUNDLE_FILE, BUNDLED_REF, git, RELEASE_FILE, type Release, stop } from "./release.ts";

interface Project {
  name: string;
  version: string;
  path: string;
  private: boolean;
}

type Packed = Release["packages"][number] & { needs: string[] };

const { GITHUB_REPOSITORY: repository = "", GITHUB_SERVER_URL = "https://github.com" } =
  process.env;
const folder = resolve(process.argv[2] ?? stop("Name the folder to put the release in."));
process.chdir(join(import.meta.dirname, "../.."));

if (!/^[\w-]+\/[\w.-]+$/.test(repository)) {
  stop(
    "Set GITHUB_REPOSITORY to this repository's OWNER/NAME, in GitHub's own upper and lower case.",
  );
}
if (git(["status", "--porcelain"])) stop("A release is made from a commit. Commit your changes.");
if (readdirSync(".changeset").some((name) => name.endsWith(".md"))) {
  stop("Some changesets are in no version yet. Run `changeset version`, and commit the result.");
}

execFileSync("pnpm", ["run", "build", "--output-logs=errors-only"], { stdio: "inherit" });
const listed = execFileSync("pnpm", ["list", "--recursive", "--depth=-1", "--json"]);
const projects = (JSON.parse(listed.toString()) as Project[]).filter((project) => !project.private);
const version = projects.find(({ name }) => name === "revtrace")?.version ?? "";
const stray = projects.find((project) => project.version !== version);
if (stray) stop(`${stray.name} is at ${stray.version}, and the CLI at ${version}. Give them one.`);

mkdirSync(folder, { recursive: true });
const commit = actionCommit(version, folder);
git(["update-ref", BUNDLED_REF, commit]);
git(["bundle", "create", "--quiet", join(folder, BUNDLE_FILE), BUNDLED_REF, "^HEAD"]);
git(["update-ref", "-d", BUNDLED_REF]);

const packed = projects.map(pack);
rmSync(join(folder, "unpacked"), { recursive: true });
const release: Release = { version, commit, packages: dependenciesFirst(packed) };
writeFileSync(join(folder, RELEASE_FILE), `${JSON.stringify(release, null, 2)}\n`);
console.log(`Prepared ${version} in ${folder}: ${packed.length} packages, and commit ${commit}.`);

/** pnpm rewrites `workspace:` and `exports`. What only a release knows is then added to its work. */
function pack({ name, path }: Project): Packed {
  const unpacked = join(folder, "unpacked", name);
  mkdirSync(unpacked, { recursive: true });
  execFileSync("pnpm", ["pack", "--out", join(unpacked, "plain.tgz")], { cwd: path });
  execFileSync("tar", ["-xzf", "plain.tgz"], { cwd: unpacked });

  const manifestFile = join(unpacked, "package", "package.json");
  const {
    devDependencies: _,
    scripts: __,
    ...manifest
  } = JSON.parse(readFileSync(manifestFile, "utf8"));
  // npm refuses provenance for a package that doesn't name the repository that built it.
  const url = `git+${GITHUB_SERVER_URL}/${repository}.git`;
  manifest.repository = { type: "git", url, directory: relative(".", path) };
  // `revtrace init` pins its workflow to this.
  if (name === "revtrace") manifest.releasedAction = `${repository}@${commit}`;
  writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);

  const options = ["--loglevel=error", "--pack-destination", folder];
  execFileSync("npm", ["pack", ...options], { cwd: join(unpacked, "package") });
  const tarball = `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
  return { name, tarball, needs: Object.keys(manifest.dependencies ?? {}) };
}

/** So that no package can be installed before all that it needs. */
function dependenciesFirst(all: Packed[]): Release["packages"] {
  const withNeeds = (one: Packed): Packed[] => [
    ...all.filter(({ name }) => one.needs.includes(name)).flatMap(withNeeds),
    one,
  ];
  return [...new Set(all.flatMap(withNeeds))].map(({ name, tarball }) => ({ name, tarball }));
}
