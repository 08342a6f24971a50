import { posix } from "node:path";
import { isKnownBinary, type SearchResult, type Workspace } from "@revtrace/core";
import { cacheCalls } from "@revtrace/core/internal";
import type { Trees } from "@revtrace/forge";
import type { Forge } from "@revtrace/forge/internal";
import { decodeFile, describeBytes } from "@revtrace/workspace/internal";
import { createMatcher, searchedAmong } from "../change/search-in-memory.ts";
import type { ForgeAddress } from "./address.ts";

const SYMLINK_MODE = "120000";
const SUBMODULE_MODE = "160000";
const isRegular = (entry: { mode: string } | undefined): boolean =>
  entry?.mode.startsWith("100") ?? false;

type Side = keyof Trees;

/** The repository through the host's API, at a request for each file. Search sees only `changed`. */
export function apiWorkspace(
  forge: Forge,
  address: ForgeAddress,
  trees: Trees,
  changed: readonly string[],
): Workspace {
  const { revisions } = address;
  const files = forge.files(address);
  const folderAt = cacheCalls((side: Side, path: string) =>
    files.readFolder(revisions[side], path),
  );
  const bytesAt = cacheCalls(async (side: Side, path: string) => {
    const entry = await entryAt(side, path);
    // The host may follow a symlink, even to a file that no model may see. A folder's list may be cut.
    if (entry ? !isRegular(entry) : trees[side]) return null;
    const bytes = await files.readFile(revisions[side], path);
    // Taking it for absent would drop a config without a word. A folder lists submodules as files.
    if (!bytes && trees[side])
      throw new Error(`${forge.kind.name} lists ${path}, but did not send it.`);
    return bytes;
  });

  async function readFile(path: string, side: Side): Promise<string | null> {
    const bytes = await bytesAt(side, posix.normalize(path));
    return bytes && decodeFile(path, bytes);
  }

  const submodules = [...(trees.head ?? [])].flatMap(([path, { mode }]) =>
    mode === SUBMODULE_MODE ? `${path}/` : [],
  );

  async function entryAt(side: Side, path: string) {
    return (trees[side] ?? (await folderAt(side, posix.parse(path).dir)))?.get(path);
  }

  return {
    readFile,
    async describeFile(path, side) {
      const name = posix.normalize(path);
      if (submodules.some((root) => `${name}/`.startsWith(root))) return { kind: "submodule" };
      // Asking for a binary would cost a request, and hosts send no large file.
      const bytes = isKnownBinary(name) ? null : await bytesAt(side, name);
      return bytes ? describeBytes(name, bytes) : undefined;
    },
    async readBaseLink(path) {
      const entry = await entryAt("base", posix.normalize(path));
      if (entry?.mode !== SYMLINK_MODE) return null;
      return (await files.readBlob(entry.sha))?.toString() ?? null;
    },
    async listBaseFolders(name) {
      // Without the whole tree, only the top one can be found.
      const listed = trees.base ?? (await folderAt("base", name));
      return [...(listed?.keys() ?? [])].filter((path) => `/${path}`.includes(`/${name}/`));
    },
    async listFiles() {
      const listed = trees.head && [...trees.head].filter(([, entry]) => isRegular(entry));
      return (listed?.map(([path]) => path) ?? [...changed]).sort();
    },
    // Only git can match `.gitattributes`, so no file is spared a review.
    exemptions: async () => new Map(),
    async identifySearchable(paths) {
      const searched = new Set(changed);
      return new Map(paths.filter((path) => searched.has(path)).map((path) => [path, null]));
    },
    async search(query): Promise<SearchResult> {
      const paths = searchedAmong(changed, query).sort();
      const matchesIn = createMatcher(query);
      const found = await Promise.all(
        paths.map(async (path) => matchesIn(path, (await readFile(path, "head")) ?? "")),
      );
      const matches = found.flat();
      return {
        matches: matches.slice(0, query.limit),
        truncated: matches.length > query.limit,
        caveat: `Only the changed files could be searched${submodules.length > 0 ? ", and no code in submodules" : ""}.`,
      };
    },
  };
}

/** One whose base is `tip`, for a few files. Undefined when this host serves no contents. */
export async function workspaceAtTip(
  forge: Forge,
  address: ForgeAddress,
  tip: string,
): Promise<Workspace | undefined> {
  if (!(await forge.files(address).readFolder(tip, ""))) return undefined;
  const atTip = { ...address, revisions: { ...address.revisions, base: tip } };
  return apiWorkspace(forge, atTip, { base: null, head: null }, []);
}
