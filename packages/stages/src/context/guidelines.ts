import { posix } from "node:path";
import type { FileDiff, Workspace } from "@revtrace/core";
import { cacheCalls, formatList, type Guideline, type PathTest } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { listBothPaths } from "../shared/rules.ts";
import { parseEditorRule } from "./guidelines/front-matter.ts";
import { listImports } from "./guidelines/imports.ts";
import {
  findRuleScope,
  GUIDELINE_NAMES,
  isGuidelinePath,
  listFolders,
  mayImport,
  RULE_FOLDERS,
  TOP_GUIDELINES,
} from "./guidelines/places.ts";

/** As deep as Claude Code follows them. */
const MOST_HOPS = 5;
/** For one guideline. Far more than fits in a prompt. */
const MOST_IMPORTS = 100;

interface Place {
  path: string;
  folder: string;
}

/** Those that may apply to the paths. From the base revision, so that a change can't write its own rules. */
export async function readGuidelines(
  paths: readonly string[],
  workspace: Workspace,
  isIgnored: PathTest,
): Promise<{ guidelines: Guideline[]; warnings: string[] }> {
  const links = new Map<string, string>();
  const overflowing = new Set<string>();
  const readText = cacheCalls(async (path: string): Promise<string> => {
    // Ignoring `*.md` spares prose a review, and isn't meant to drop the rules.
    if (isIgnored(path) && !GUIDELINE_NAMES.includes(posix.basename(path))) return "";
    const text = await workspace.readFile(path, "base");
    const target = text === null && (await workspace.readBaseLink?.(path));
    if (target) links.set(path, posix.join(posix.dirname(path), target));
    return text ? maskSecrets(text.trim().replaceAll("\r\n", "\n"), { path }) : "";
  });

  async function readWithImports({ path: first, folder }: Place): Promise<Guideline[]> {
    const found = new Map([[first, await readText(first)]]);
    let importers = mayImport(first) ? [first] : [];
    for (let hop = 0; hop < MOST_HOPS && importers.length > 0; hop++) {
      const named = importers.flatMap((path) => listImports(path, found.get(path) ?? ""));
      const unread = [...new Set(named)].filter((path) => !found.has(path) && !isIgnored(path));
      importers = unread.slice(0, MOST_IMPORTS + 1 - found.size);
      if (importers.length < unread.length) overflowing.add(first);
      for (const path of importers) found.set(path, await readText(path));
    }
    return [...found].map(([path, file]) => {
      if (findRuleScope(path) === undefined) return { path, folder, text: file };
      // An imported rule applies wherever its importer does.
      const { text, globs } = parseEditorRule(file);
      return { path, folder, text, ...(path === first && globs && { globs }) };
    });
  }

  const read = await Promise.all((await listPlaces(paths, workspace)).map(readWithImports));
  const guidelines = read.flat().filter(({ text, globs }) => text !== "" && globs?.length !== 0);
  // A link to another guideline, as CLAUDE.md often is to AGENTS.md, loses nothing.
  const asked = new Set(read.flat().map(({ path }) => path));
  const lost = [...links].flatMap(([path, target]) => (asked.has(target) ? [] : path)).sort();
  const warnings = [...overflowing]
    .sort()
    .map((path) => `Only the first ${MOST_IMPORTS} files that ${path} imports were read.`);
  if (lost.length > 0) {
    warnings.push(
      `Rules are not read through a symlink, so this review lacks ${formatList(lost)}. Commit the file in place of the link.`,
    );
  }
  return { guidelines, warnings };
}

async function listPlaces(paths: readonly string[], workspace: Workspace): Promise<Place[]> {
  const folders = new Set(paths.flatMap(listFolders));
  if (folders.size === 0) return [];
  const listed = await Promise.all(RULE_FOLDERS.map((name) => workspace.listBaseFolders?.(name)));
  const editorRules = listed.flatMap((found = []) => found.toSorted());
  return [
    ...[...folders].flatMap((folder) =>
      GUIDELINE_NAMES.map((name) => ({ path: folder + name, folder })),
    ),
    ...TOP_GUIDELINES.map((path) => ({ path, folder: "" })),
    ...editorRules.flatMap((path) => {
      const folder = findRuleScope(path);
      return folder !== undefined && folders.has(folder) ? { path, folder } : [];
    }),
  ];
}

export function editedGuidelineWarnings(
  files: readonly FileDiff[],
  guidelines: readonly Guideline[],
): string[] {
  const read = new Set(guidelines.map(({ path }) => path));
  const edited = files
    .flatMap(listBothPaths)
    .filter((path) => isGuidelinePath(path) || read.has(path));
  if (edited.length === 0) return [];
  return [`The change edits ${formatList(edited)}. This review follows the base revision's rules.`];
}
