import { glob, readFile, realpath, stat } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import type { Workspace } from "@revtrace/core";
import { cacheCalls, findLanguage, parseJson } from "@revtrace/core/internal";
import { z } from "zod";
import type { Location } from "./location.ts";
import { pathWithin } from "./path-within.ts";
import { once, readFromDisk, type Snapshot } from "./snapshot.ts";
import { decodeFile } from "./text.ts";

/** How one package manager lays out what it installs. */
interface Layout {
  /** Globs for a package's folder or only file, from a project's folder. */
  places(name: string): string[];
  /** A file in a package. The first group is where packages are kept, and may hold a dot folder. */
  file: RegExp;
  /** Whether the package manager left its record of the package, given the groups of `file`. */
  isInstalled(groups: string[], disk: Disk): Promise<boolean>;
}

/**
 * A package that was installed from a folder is left out. It is a copy of that folder, with its
 * ignored files, and with the encrypted ones in plain text.
 */
interface Disk {
  has(path: string): Promise<boolean>;
  /** Whether the manifest exists, and is not that of one of the repository's own packages or of a local folder. */
  isForeign(manifest: string): Promise<boolean>;
  listPythonFiles(sitePackages: string): Promise<Set<string>>;
  listGoPackages(vendor: string): Promise<Set<string>>;
}

const FOLDER_IN_PNPM = /\/\.pnpm\/(?:[^/]+@)?file\+/;

const LAYOUTS: Layout[] = [
  {
    places: (name) => [`node_modules/${name}`, `node_modules/.pnpm/node_modules/${name}`],
    file: /^((?:.*\/)?node_modules\/)((?:@[^/]+\/)?[^/@]+)\/(.+)$/,
    isInstalled: async ([home = "", name], disk) =>
      !FOLDER_IN_PNPM.test(home) && (await disk.isForeign(`${home}${name}/package.json`)),
  },
  {
    places: (name) => [
      `{.venv,venv,.env,env}/{lib/*,Lib}/site-packages/${name.replaceAll("-", "_")}{,.py}`,
    ],
    file: /^(.*\/site-packages\/)(.+)$/,
    isInstalled: async ([home = "", file = ""], disk) =>
      (await disk.listPythonFiles(home)).has(file),
  },
  {
    places: (name) => [`vendor/bundle/*/*/gems/${name}-[0-9]*`],
    file: /^((?:.*\/)?vendor\/bundle\/[^/]+\/[^/]+\/)gems\/([^/]+)\/(.+)$/,
    isInstalled: ([home, gem], disk) => disk.has(`${home}specifications/${gem}.gemspec`),
  },
  // Composer, Cargo and Go share the folder.
  {
    places: (name) => [`vendor/${name}`],
    file: /^((?:.*\/)?vendor\/)(.+)$/,
    async isInstalled([home = "", file = ""], disk) {
      const [first, second] = file.split("/");
      return (
        (await disk.isForeign(`${home}${first}/${second}/composer.json`)) ||
        (await disk.has(`${home}${first}/.cargo-checksum.json`)) ||
        (await disk.listGoPackages(home)).has(posix.dirname(file))
      );
    },
  },
  {
    places: (name) => [`deps/${name}`],
    file: /^((?:.*\/)?deps\/)([^/]+)\/(.+)$/,
    isInstalled: ([home, name], disk) => disk.has(`${home}${name}/hex_metadata.config`),
  },
];

const MANIFEST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|requirements\.txt|setup\.py|Gemfile|composer\.json|Cargo\.toml|go\.mod|mix\.exs)$/;
/** Nothing in it is special in a glob, and no part of it starts with a dot. */
const PACKAGE_NAME = /^@?\w[\w.-]*(?:\/\w[\w.-]*)*$/;
const MOST_FILES = 5000;

/**
 * The source files of the packages that are installed in the working tree. Git ignores them along
 * with a developer's secrets, so a file is read only if all of this shows it to be a package's: its
 * real place, its kind, and the package manager's record.
 */
export function createDependencyReader(
  location: Location,
  workingTree: Snapshot,
): Required<Pick<Workspace, "readDependency" | "listDependency">> {
  const { root } = location;
  const listManifests = once(async () =>
    [...(await workingTree.entries()).keys()].filter((path) => MANIFEST.test(path)),
  );
  const disk = createDisk(root, listManifests);
  const resolve = (path: string): Promise<string | undefined> =>
    realpath(join(root, path)).then(
      (real) => pathWithin(root, real),
      () => undefined,
    );
  const listProjects = once(async () => {
    const manifests = await listManifests();
    return [...new Set([".", ...manifests.map((path) => posix.dirname(path))])];
  });

  /** What git sees is read through git, which knows of filters and of the revision. */
  async function isKnownToGit(path: string): Promise<boolean> {
    const submodules = await workingTree.submodules();
    const isInSubmodule = submodules.some((folder) => path.startsWith(`${folder}/`));
    return isInSubmodule || (await workingTree.entries()).has(path);
  }

  async function isInstalled(path: string): Promise<boolean> {
    for (const { layout, groups } of matchLayouts(path)) {
      if (await layout.isInstalled(groups, disk)) return true;
    }
    return false;
  }

  return {
    async readDependency(asked) {
      if (matchLayouts(posix.normalize(asked)).length === 0) return null;
      const path = await resolve(asked);
      if (!path || !(await isInstalled(path)) || (await isKnownToGit(path))) return null;
      const bytes = await readFromDisk(location, path).catch(() => null);
      const text = bytes && decodeFile(path, bytes);
      return text === null ? null : { path, text };
    },

    async listDependency(name) {
      if (!PACKAGE_NAME.test(name)) return [];
      const patterns = LAYOUTS.flatMap((layout) => layout.places(name));
      const places = new Set<string>();
      for (const project of await listProjects()) {
        for (const found of await findAll(join(root, project), patterns)) {
          const place = await resolve(join(project, found));
          // A link to one of the repository's own packages leads out of the dependency folders.
          if (place && matchLayouts(`${place}/any.js`).length > 0) places.add(place);
        }
      }
      const files: string[] = [];
      for (const place of places) {
        const inside = await findAll(join(root, place), ["**/*"], ["node_modules"]);
        files.push(...[place, ...inside.map((file) => `${place}/${file}`)].slice(0, MOST_FILES));
      }
      return files.filter((path) => matchLayouts(path).length > 0).slice(0, MOST_FILES);
    },
  };
}

/** The layouts in which the path would be a source file of a package. */
function matchLayouts(path: string): { layout: Layout; groups: string[] }[] {
  if (!findLanguage(path) || /^\.{0,2}\/|(?:^|\/)\.git\//.test(path)) return [];
  return LAYOUTS.flatMap((layout) => {
    const [, ...groups] = layout.file.exec(path) ?? [];
    const isHidden = groups.slice(1).some((part) => /(?:^|\/)\./.test(part));
    return groups.length === 0 || isHidden ? [] : { layout, groups };
  });
}

async function findAll(cwd: string, patterns: string[], exclude: string[] = []): Promise<string[]> {
  const found: string[] = [];
  for await (const path of glob(patterns, { cwd, exclude })) found.push(path.replaceAll(sep, "/"));
  return found.sort();
}

function createDisk(root: string, manifests: () => Promise<string[]>): Disk {
  const read = (path: string): Promise<string> =>
    readFile(join(root, path), "utf8").catch(() => "");
  const readName = async (manifest: string): Promise<string | undefined> =>
    z.object({ name: z.string() }).safeParse(parseJson(await read(manifest))).data?.name;
  const listOwnNames = once(async () => {
    const names = new Set<string | undefined>();
    for (const path of await manifests())
      if (path.endsWith(".json")) names.add(await readName(path));
    names.delete(undefined);
    return names;
  });
  const listCopiedNames = once(async () => {
    const names: string[] = [];
    for (const path of await manifests()) {
      if (path.endsWith("package.json")) names.push(...listNpmFolders(await read(path)));
      if (path.endsWith("composer.json"))
        names.push(...listComposerFolders(await read(path.replace(/json$/, "lock"))));
    }
    return names;
  });
  const has = (path: string): Promise<boolean> => stat(join(root, path)).then(Boolean, () => false);
  return {
    has,
    isForeign: cacheCalls(
      async (manifest: string) =>
        (await has(manifest)) &&
        !(await listOwnNames()).has(await readName(manifest)) &&
        !(await listCopiedNames()).some((name) => posix.dirname(manifest).endsWith(`/${name}`)),
    ),
    listPythonFiles: cacheCalls(async (home: string) => {
      const files = new Set<string>();
      for (const info of await findAll(join(root, home), ["*.dist-info"])) {
        if ((await read(`${home}${info}/direct_url.json`)).includes('"file:')) continue;
        const record = await read(`${home}${info}/RECORD`);
        for (const [file] of record.matchAll(/^[^,\r\n]+/gm)) files.add(file);
      }
      return files;
    }),
    listGoPackages: cacheCalls(async (home: string) => {
      const modules = (await read(`${home}modules.txt`)).split(/^# /m);
      const fetched = modules.filter((module) => !/ => (?:[./]|[A-Za-z]:)/.test(module));
      return new Set(fetched.flatMap((module) => module.split(/\r?\n/)));
    }),
  };
}

const Ranges = z.record(z.string(), z.unknown()).catch({});
const NpmManifest = z.object({
  dependencies: Ranges,
  devDependencies: Ranges,
  optionalDependencies: Ranges,
  resolutions: Ranges,
});
const LOCAL_PATH = /^(?:file:|portal:|link:|\.\.?\/|~?\/)/;

/** The packages that a `package.json` takes from a local path. */
function listNpmFolders(manifest: string): string[] {
  return Object.values(NpmManifest.safeParse(parseJson(manifest)).data ?? {})
    .flatMap((ranges) => Object.entries(ranges))
    .flatMap(([name, range]) => (LOCAL_PATH.test(String(range)) ? name : []));
}

const Locked = z
  .array(z.object({ name: z.string(), dist: z.object({ type: z.string() }).nullish() }))
  .catch([]);
const ComposerLock = z.object({ packages: Locked, "packages-dev": Locked });

/** The packages that a `composer.lock` takes from a local path. */
function listComposerFolders(lockfile: string): string[] {
  return Object.values(ComposerLock.safeParse(parseJson(lockfile)).data ?? {})
    .flat()
    .flatMap(({ name, dist }) => (dist?.type === "path" ? name : []));
}
