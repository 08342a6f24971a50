import { posix } from "node:path";

/** In any folder. Most specific to reviewing first, since what comes last is cut first. */
export const GUIDELINE_NAMES = ["REVIEW.md", "AGENTS.md", "CLAUDE.md"];
export const TOP_GUIDELINES = [
  ".claude/CLAUDE.md",
  ".github/copilot-instructions.md",
  ".cursorrules",
];
/** Each file in these says which paths it is for. They too may be in any folder. */
export const RULE_FOLDERS = [".cursor/rules", ".github/instructions"];

/** The others are written for coding agents, and much in them is not about the code. */
export function isForReviews(guideline: string): boolean {
  return posix.basename(guideline) === "REVIEW.md";
}

export function mayImport(guideline: string): boolean {
  return ["AGENTS.md", "CLAUDE.md"].includes(posix.basename(guideline));
}

/** The folders above a path, nearest first. Each ends in a slash, and the top one is "". */
export function listFolders(path: string): string[] {
  const folders = Array.from(posix.normalize(path).matchAll(/\//g), ({ input, index }) =>
    input.slice(0, index + 1),
  );
  return [...folders.reverse(), ""];
}

/** The folder that an editor's rule is for. Undefined for any other file. */
export function findRuleScope(path: string): string | undefined {
  if (!/\.mdc?$/.test(path) || posix.basename(path) === "README.md") return undefined;
  const at = Math.max(...RULE_FOLDERS.map((folder) => `/${path}`.indexOf(`/${folder}/`)));
  return at < 0 ? undefined : path.slice(0, at);
}

export function isGuidelinePath(path: string): boolean {
  return (
    GUIDELINE_NAMES.includes(posix.basename(path)) ||
    TOP_GUIDELINES.includes(path) ||
    findRuleScope(path) !== undefined
  );
}
