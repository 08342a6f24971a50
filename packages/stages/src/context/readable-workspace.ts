import { posix } from "node:path";
import type { Workspace } from "@revtrace/core";
import type { Rules } from "../shared/rules.ts";

/** What a team excludes from review does not reach a model as context either. */
export function readableWorkspace(workspace: Workspace, { ignores }: Rules): Workspace {
  return {
    exemptions: (paths) => workspace.exemptions(paths),
    readBaseLink: async (path) => (await workspace.readBaseLink?.(path)) ?? null,
    listBaseFolders: async (name) => (await workspace.listBaseFolders?.(name)) ?? [],
    describeFile: async (path, revision) =>
      ignores(posix.normalize(path)) ? undefined : workspace.describeFile?.(path, revision),
    listFiles: async () => (await workspace.listFiles()).filter((path) => !ignores(path)),
    async readFile(path, revision) {
      const hidden = revision === "head" && ignores(posix.normalize(path));
      return hidden ? null : workspace.readFile(path, revision);
    },
    async readDependency(path) {
      const file = ignores(posix.normalize(path)) ? null : await workspace.readDependency?.(path);
      return file && !ignores(file.path) ? file : null;
    },
    listDependency: async (name) =>
      ((await workspace.listDependency?.(name)) ?? []).filter((path) => !ignores(path)),
    async identifySearchable(paths) {
      const readable = paths.filter((path) => !ignores(path));
      const ids = await workspace.identifySearchable?.(readable);
      return ids ?? new Map(readable.map((path) => [path, null]));
    },
    async search(query) {
      const { matches, ...rest } = await workspace.search(query);
      return { matches: matches.filter(({ path }) => !ignores(path)), ...rest };
    },
  };
}
