import { cacheCalls } from "../cache-calls.ts";

// A folder's name proves nothing: a shop has vendors too. A package manager's own records do.
const VENDOR_FOLDER =
  /(?<=^|\/)(?:vendor(?:ed)?|third[-_]party|node_modules|bower_components)(?=\/)/g;
/** Folders that only npm, Bower and Bundler make. */
const INSTALL_FOLDER =
  /(?<=^|\/)(?:node_modules|bower_components|vendor\/bundle\/j?ruby\/\d[\d.]*)(?=\/)/;

/** The base revision, as far as it takes to tell who wrote a file. */
export interface BaseFiles {
  read(path: string): Promise<string | null>;
  hasFolder(path: string): Promise<boolean>;
}

/** The outermost folder of the path that by convention holds other people's code. */
export function vendorFolderOf(path: string): string | undefined {
  return listVendorFolders(path)[0];
}

function listVendorFolders(path: string): string[] {
  return Array.from(path.matchAll(VENDOR_FOLDER), (found) =>
    path.slice(0, found.index + found[0].length),
  );
}

/** The outermost folder of the path whose name alone shows a package manager. */
export function findInstallFolder(path: string): string | undefined {
  const found = INSTALL_FOLDER.exec(path);
  return found ? path.slice(0, found.index + found[0].length) : undefined;
}

/** Gives a test of whether the base shows a package manager to own a path. */
export function createVendorCheck(base: BaseFiles): (path: string) => Promise<boolean> {
  const goModules = cacheCalls(async (folder: string) => {
    const text = (await base.read(`${folder}/modules.txt`)) ?? "";
    return new Set(Array.from(text.matchAll(/^# (\S+) (?:v\d|=>)/gm), ([, name]) => name));
  });
  const isComposers = cacheCalls(async (folder: string) => {
    if ((await base.read(`${folder}/composer/installed.json`)) !== null) return true;
    return /composer/i.test((await base.read(`${folder}/autoload.php`)) ?? "");
  });
  const isCrate = cacheCalls(
    async (folder: string) => (await base.read(`${folder}/.cargo-checksum.json`)) !== null,
  );
  const hasFolder = cacheCalls((folder: string) => base.hasFolder(folder));

  async function isInstalledIn(folder: string, path: string): Promise<boolean> {
    const names = path.slice(folder.length + 1).split("/");
    const parents = names.slice(1).map((_, at) => names.slice(0, at + 1).join("/"));
    const modules = await goModules(folder);
    if (parents.some((parent) => modules.has(parent))) return true;
    if (await isComposers(folder)) {
      if (names[0] === "composer" || names[0] === "autoload.php") return true;
      if (parents[1] && (await hasFolder(`${folder}/${parents[1]}`))) return true;
    }
    // Crates lie in the folder itself, or one deeper, as in third_party/rust.
    const crates = await Promise.all(
      parents.slice(0, 2).map((name) => isCrate(`${folder}/${name}`)),
    );
    return crates.includes(true);
  }

  return async (path) => {
    const installFolder = findInstallFolder(path);
    if (installFolder && (await hasFolder(installFolder))) return true;
    for (const folder of listVendorFolders(path)) {
      if ((await hasFolder(folder)) && (await isInstalledIn(folder, path))) return true;
    }
    return false;
  };
}
