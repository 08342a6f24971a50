import { posix } from "node:path";
import type { FileDiff } from "@revtrace/core";

/** The revision under review, and what changed in it. */
export interface Change {
  /** Every regular file of the revision. */
  paths: ReadonlySet<string>;
  /** The changed paths, with those that were deleted or renamed away. */
  changed: readonly string[];
  readText(path: string): Promise<string | null>;
}

export interface Project {
  folder: string;
  /** Its changed files that still exist, each as `./path`, which no tool takes for a flag. */
  files: string[];
}

/** File names, each with what its text must hold for the file to count. */
export type Markers = Record<string, RegExp | true>;

export const SOURCES = {
  python: /\.pyi?$/,
  javascript: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/,
  go: /\.go$/,
};

/** Well under the shortest limit on a command line, which is that of Windows' shell. */
const MAX_ARGUMENT_CHARS = 7000;

export function listChangedPaths(files: readonly FileDiff[]): string[] {
  return files.flatMap(({ path, previousPath, change }) =>
    change === "renamed" && previousPath ? [path, previousPath] : [path],
  );
}

/** Fixtures, manifests and templates can break tests too; another language's code is left out. */
export function mayAffect(language: keyof typeof SOURCES): (path: string) => boolean {
  return (path) =>
    SOURCES[language].test(path) || !Object.values(SOURCES).some((source) => source.test(path));
}

/** The folder and those above it, nearest first, ending with ".". */
export function listAncestors(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...listAncestors(parent)];
}

export async function hasMarker(
  change: Change,
  folder: string,
  markers: Markers,
): Promise<boolean> {
  for (const [name, content] of Object.entries(markers)) {
    const path = posix.join(folder, name);
    if (!change.paths.has(path)) continue;
    if (content === true || content.test((await change.readText(path)) ?? "")) return true;
  }
  return false;
}

/** Groups the changed files that concern a tool by the nearest folder that is set up for it. */
export async function groupByProject(
  change: Change,
  concerns: (path: string) => boolean,
  isProject: (folder: string) => Promise<boolean>,
): Promise<Project[]> {
  const answers = new Map<string, boolean>();
  const projects = new Map<string, Project>();
  for (const path of change.changed.filter(concerns).sort()) {
    for (const folder of listAncestors(posix.dirname(path))) {
      if (!answers.has(folder)) answers.set(folder, await isProject(folder));
      if (!answers.get(folder)) continue;
      const project = projects.get(folder) ?? { folder, files: [] };
      projects.set(folder, project);
      if (change.paths.has(path)) project.files.push(`./${posix.relative(folder, path)}`);
      break;
    }
  }
  return [...projects.values()];
}

/** The projects in which a linter has a file to read. One with too many is linted whole. */
export async function findLintTargets(
  change: Change,
  sources: RegExp,
  markers: Markers,
): Promise<Project[]> {
  const projects = await groupByProject(
    change,
    (path) => sources.test(path) && change.paths.has(path),
    (folder) => hasMarker(change, folder, markers),
  );
  return projects.map(({ folder, files }) => ({
    folder,
    files: files.join(" ").length > MAX_ARGUMENT_CHARS ? ["."] : files,
  }));
}

export function nameCheck(folder: string, tool: string): string {
  return folder === "." ? tool : `${tool} (${folder})`;
}
