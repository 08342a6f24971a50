import { hasGeneratedMarker } from "@revtrace/core";
import { isTestPath } from "@revtrace/core/internal";
import type { ChangedDefinition } from "./change.ts";
import { nearestFirst } from "./codebase.ts";
import { LIKELY, resolveUse } from "./links.ts";
import type { Finder } from "./mentions.ts";
import { countLines, definitionsAround, type Outline } from "./outline.ts";
import { Declared } from "./scan-words.ts";
import type { Offer } from "./selection.ts";
import type { Use } from "./uses.ts";

/** A use, with the lines that show what is passed and what becomes of the result. */
export interface Caller extends Pick<Offer, "path" | "from" | "to"> {
  line: number;
  isTest: boolean;
}

export const MOST_CALLERS = 2;
/** Of what was removed, or has a new signature. */
export const MOST_BROKEN_CALLERS = 4;
const MOST_FILES = 5;
const MOST_CALLERS_IN_A_FILE = 4;
const MOST_USES_IN_A_FILE = 50;
/** With more files that declare a member's name, only its receiver tells which is meant. */
const MOST_DECLARING_FILES = 3;
const MOST_CALL_LINES = 6;
const MOST_LINES_AFTER = 6;
const SHORT_FUNCTION_LINES = 8;
const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const DECLARING_WORD = /^(?:const|let|var|val|mut|final|auto|if|_)$/;

/** One in each file first, so that a few callers show the ways in which it is used. */
export async function findCallers(
  { definition, from, breaking }: ChangedDefinition,
  after: Outline | undefined,
  { codebase, findMentions }: Finder,
): Promise<Caller[]> {
  const isLocal = definition.parent && !definition.member;
  const mentions = isLocal ? new Map<string, number>() : await findMentions(definition.name, from);
  const declaring = [...mentions].filter(
    ([path, looks]) => looks === Declared.likely && !isTestPath(path),
  );
  const leastScore = declaring.length > MOST_DECLARING_FILES ? LIKELY : 2;

  // An edit inside a constructor matters only where the class is called.
  const isConstructor = definition.kind === "type" && !breaking;

  const callersIn = (file: Outline): Caller[] => {
    const refers = (use: Use): boolean => {
      const referent = resolveUse(use, file);
      // Where the definition was removed, it is no longer in scope in its own file.
      if (file === after && from !== after && !use.member) return !referent.own;
      const score = referent.score(definition, from);
      const rivals = file === after ? [] : (file.definitionsByName.get(definition.name) ?? []);
      return score >= leastScore && rivals.every((it) => referent.score(it, file) <= score);
    };
    const aliases = file.imports.filter((it) => it.name === definition.name);
    // Rust keeps its tests at the end of the file that they test.
    const testsFrom = isTestPath(file.path) ? 1 : file.lines.indexOf("#[cfg(test)]") + 1;
    return [...new Set([definition.name, ...aliases.map((it) => it.binding ?? "")])]
      .flatMap((name) => file.uses.named(name))
      .filter(({ inImport, called }) => !inImport && (called || !isConstructor))
      .sort((a, b) => Number(b.called) - Number(a.called))
      .slice(0, MOST_USES_IN_A_FILE)
      .filter(refers)
      .slice(0, MOST_CALLERS_IN_A_FILE)
      .map((use) => ({
        path: file.path,
        line: use.line,
        isTest: testsFrom > 0 && use.line >= testsFrom,
        ...measureCall(use, file),
      }));
  };

  const byFile = after ? [callersIn(after)] : [];
  const others = nearestFirst(from.path, mentions.keys()).filter((path) => path !== from.path);
  const visit = async (path: string): Promise<boolean> => {
    const isGenerated = hasGeneratedMarker((await codebase.text(path)) ?? "");
    const file = isGenerated ? undefined : await codebase.outline(path);
    const callers = file ? callersIn(file) : [];
    byFile.push(callers);
    return callers.length > 0;
  };
  let filesWanted = breaking ? MOST_BROKEN_CALLERS : MOST_CALLERS;
  for (const path of others.filter((it) => !isTestPath(it)).slice(0, MOST_FILES)) {
    if ((await visit(path)) && --filesWanted === 0) break;
  }
  const test = others.find(isTestPath);
  if (test) await visit(test);
  return byFile
    .flatMap((callers) => callers.map((caller, turn) => ({ caller, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ caller }) => caller);
}

/** A short function whole. Otherwise the call, and the next lines as far as they use its result. */
function measureCall({ name, line }: Use, file: Outline): Pick<Offer, "from" | "to"> {
  const { lines } = file;
  const caller = definitionsAround(file, line).findLast(({ kind }) => kind === "function");
  if (caller && countLines(caller) <= SHORT_FUNCTION_LINES) {
    return { from: caller.start, to: caller.end };
  }
  const end = findCallEnd(lines, line);
  const [beforeCall = ""] = (lines[line - 1] ?? "").split(name);
  const assigned = /^(.*?[^=!<>])=(?![=>])/.exec(beforeCall)?.[1] ?? "";
  const words = assigned.replace(/\b\w+(?:\.|->)/g, "").match(WORD) ?? [];
  const results = new Set(words.filter((word) => !DECLARING_WORD.test(word)));
  const next = lines.slice(end, Math.min(end + MOST_LINES_AFTER, caller?.end ?? lines.length));
  const lastUse = next.findLastIndex((text) => text.match(WORD)?.some((it) => results.has(it)));
  const to = end + lastUse + 1;
  // A condition says little without the first line of what it guards.
  const opensBlock = /[{:]\s*$/.test(lines[to - 1] ?? "");
  return { from: line, to: to + Number(opensBlock) };
}

/** The line on which the call's parentheses close, or the last that is worth showing. */
function findCallEnd(lines: readonly string[], line: number): number {
  // A JSX tag that stands alone has its arguments on the next lines.
  let depth = Number(/<[\w.]+$/.test(lines[line - 1] ?? ""));
  for (const [offset, text] of lines.slice(line - 1, line - 1 + MOST_CALL_LINES).entries()) {
    depth += text.split("(").length - text.split(")").length;
    if (depth <= 0) return line + offset;
  }
  return line + MOST_CALL_LINES - 1;
}
