import { posix } from "node:path";
import type { FileDiff, Workspace } from "@revtrace/core";
import type { Tag } from "./ctags.ts";

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const PYTHON_PROSE = new RegExp(`"""[^]*?"""|'''[^]*?'''|#.*|${STRING}`, "g");
const OTHER_PROSE = new RegExp(
  String.raw`/\*[^]*?\*/|//.*|"""[^]*?"""|\x60[^\x60]*\x60|${STRING}`,
  "g",
);
const IMPORT =
  /^\s*(?:import\s[^;"'{\n]*(?:\{[^}]*\})?.*|from\s.*\simport\s(?:\([^)]*\)|.*)|use\s[^;]*|.*\brequire\(.*)/gm;
/** Ctags' TypeScript parser takes some of these for constants. */
const KEYWORDS = new Set(
  `_ as async await boolean catch const default else export false from function if import let null
   number private return string this throw true type unknown var void`.split(/\s+/),
);
const MEMBER_KINDS =
  /^(?:member|field|property|method|methodSpec|getter|setter|enumerator|enumConstant)$/;

export interface ChangedName {
  name: string;
  /** Whether the language's scoping rules would let one of its uses mean this tag. */
  mayMean(tag: Tag): boolean;
}

/** The words of the added and deleted lines, outside comments and strings. No parser takes part. */
export async function changedNames(file: FileDiff, workspace: Workspace): Promise<ChangedName[]> {
  const { path } = file;
  const readCode = async (at: string, revision: "base" | "head"): Promise<string> =>
    ((await workspace.readFile(at, revision)) ?? "").replace(
      path.endsWith(".py") ? PYTHON_PROSE : OTHER_PROSE,
      (prose) => prose.replace(/./g, " "),
    );
  const sides = [await readCode(file.previousPath ?? path, "base"), await readCode(path, "head")];
  const [before = [], after = []] = sides.map((code) => code.split("\n"));
  const imported = new Set(
    sides
      .join("\n")
      .match(IMPORT)
      ?.join(" ")
      .match(/[\w$]+/g),
  );
  const changed = file.hunks
    .flatMap(({ lines }) => lines.filter(({ kind }) => kind !== "context"))
    .map(({ oldLine, newLine }) => (newLine ? after[newLine - 1] : before[(oldLine ?? 0) - 1]))
    .join("\n");
  const uses = changed.matchAll(
    /(?<dot>(?<!\.)\.|::)?(?<![\w$])(?<name>[A-Za-z_$][\w$]*)(?=(?<next>:(?!=)|\()?)/g,
  );
  const [isGo, isJava] = [path.endsWith(".go"), path.endsWith(".java")];

  return Array.from(
    Map.groupBy(uses, (use) => use.groups?.name ?? ""),
    ([name, all]) => ({
      name,
      mayMean: (tag) =>
        all.some(({ groups: { dot, next } = {} }) => {
          if (dot) return true;
          if (KEYWORDS.has(name)) return false;
          if (tag.path === path) return true;
          const isMember = MEMBER_KINDS.test(tag.kind) || /^(?:class|struct)$/.test(tag.scopeKind);
          if (isMember)
            return imported.has(name) || (isGo && next === ":") || (isJava && next === "(");
          if (isGo) return posix.dirname(tag.path) === posix.dirname(path);
          return isJava || imported.has(name) || tag.path.endsWith(".d.ts");
        }),
    }),
  );
}
