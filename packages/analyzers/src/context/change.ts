import type { FileDiff, Hunk } from "@revtrace/core";
import { firstOfEach, listSideLines } from "@revtrace/core/internal";
import type { Side } from "../sides.ts";
import type { Codebase } from "./codebase.ts";
import type { Definition, Outline } from "./outline.ts";
import type { Use } from "./uses.ts";

/** A name on a changed line. */
export interface ChangedUse {
  use: Use;
  /** The side of the file that it stands in. */
  from: Outline;
  hunk: number;
  /** The hunk's changed lines use the name on both sides, or only import it. */
  kept: boolean;
}

/** Something whose users the change may break. */
export interface ChangedDefinition {
  definition: Definition;
  from: Outline;
  /** It was removed, or its signature changed. */
  breaking: boolean;
  hunk: number;
}

export interface FileChange {
  /** Undefined when the file was deleted, or can't be parsed. */
  after: Outline | undefined;
  uses: ChangedUse[];
  definitions: ChangedDefinition[];
  /** The methods that were added or edited. */
  methods: ChangedDefinition[];
}

/** More than any budget has room for. */
const MOST_USES = 400;
const MOST_DEFINITIONS = 40;
const CONSTRUCTORS = new Set(["constructor", "__init__", "__construct", "initialize"]);

/** What a file's changed lines use and define, on both sides. */
export async function readFileChange(file: FileDiff, codebase: Codebase): Promise<FileChange> {
  const isDeleted = file.change === "deleted";
  const after = isDeleted ? undefined : await codebase.outline(file.path);
  if (!after && !isDeleted) return { after, uses: [], definitions: [], methods: [] };
  const [added, deleted] = [hunksByLine(file, "new"), hunksByLine(file, "old")];
  const before =
    deleted.size > 0
      ? await codebase.parse(file.path, undone(file.hunks, after?.lines ?? []))
      : undefined;
  const shortened = touched(deleted, before).flatMap((it) => changedBefore(it, after));
  const extended = touched(added, after);
  const methods = [...shortened, ...extended].filter(
    ({ definition: it, from }) => from === after && it.kind === "function" && it.owner,
  );
  const definitions = [...shortened, ...extended.flatMap((it) => changedAfter(it, added))]
    .map(asCalled)
    .sort((a, b) => Number(b.breaking) - Number(a.breaking));
  return {
    after,
    uses: compareUses(usesOn(added, after), usesOn(deleted, before)),
    methods: firstOfEach(methods, toName).slice(0, MOST_DEFINITIONS),
    definitions: firstOfEach(definitions, toName).slice(0, MOST_DEFINITIONS),
  };
}

function toName({ definition }: ChangedDefinition): string {
  return `${definition.owner}.${definition.name}`;
}

/** True of a blank line too. */
export function isComment(line: string): boolean {
  return /^\s*(?:$|\/[/*]|\*(?:\s|\/|$)|#(?:\s|$))/.test(line);
}

/** The file as it was, made from the diff, so that the base revision plays no part. */
function undone(hunks: readonly Hunk[], lines: readonly string[]): string {
  const parts: string[][] = [];
  let next = 1;
  for (const hunk of hunks) {
    parts.push(lines.slice(next - 1, Math.max(hunk.newStart - 1, 0)));
    parts.push(listSideLines(hunk, "old").map(({ text }) => text));
    next = hunk.newStart + listSideLines(hunk, "new").length;
  }
  return [...parts, lines.slice(next - 1)].flat().join("\n");
}

/** The hunk of each changed line of code on one side. */
function hunksByLine({ hunks }: FileDiff, side: Side): Map<number, number> {
  return new Map(
    hunks.flatMap((hunk, at) =>
      listSideLines(hunk, side).flatMap(({ changed, number, text }) =>
        changed && !isComment(text) ? [[number, at] as const] : [],
      ),
    ),
  );
}

/** Each name once in each hunk. */
function usesOn(lines: Map<number, number>, from: Outline | undefined): Map<string, ChangedUse> {
  const uses = new Map<string, ChangedUse>();
  if (!from) return uses;
  for (const use of from.uses.onLines(lines)) {
    if (uses.size === MOST_USES) break;
    const hunk = lines.get(use.line) ?? 0;
    const key = `${hunk} ${use.member} ${use.called} ${use.inImport} ${use.receiver}.${use.name}`;
    if (!uses.has(key)) uses.set(key, { use, from, hunk, kept: use.inImport });
  }
  return uses;
}

function compareUses(added: Map<string, ChangedUse>, deleted: typeof added): ChangedUse[] {
  return [
    ...Array.from(added, ([key, it]) => (deleted.has(key) ? { ...it, kept: true } : it)),
    ...[...deleted].flatMap(([key, it]) => (added.has(key) ? [] : it)),
  ].slice(0, MOST_USES);
}

/** The definitions that other code can name and that hold a changed line. */
function touched(lines: Map<number, number>, from: Outline | undefined): ChangedDefinition[] {
  if (!from) return [];
  return from.definitions.flatMap((definition) => {
    const { name, member, parent, kind, start, end, line, signatureEnd } = definition;
    if (!name || (parent && kind !== "function" && !(member && parent.kind === "type"))) return [];
    const hunk = firstIn(lines, start, end);
    const breaking = firstIn(lines, line, signatureEnd) !== undefined;
    return hunk === undefined ? [] : [{ definition, from, breaking, hunk }];
  });
}

function firstIn(lines: Map<number, number>, from: number, to: number): number | undefined {
  for (let line = from; line <= to; line++) if (lines.has(line)) return lines.get(line);
  return undefined;
}

function changedBefore(old: ChangedDefinition, after: Outline | undefined): ChangedDefinition[] {
  const { name, owner, kind } = old.definition;
  const definition = after?.definitionsByName.get(name)?.find((it) => it.owner === owner);
  if (!after || !definition) return [{ ...old, breaking: true }];
  if (kind === "function") return [{ ...old, definition, from: after }];
  // A constant's new value reaches its readers, much as a function's new body reaches its callers.
  const isConstant = kind === "value" && !definition.parent;
  return isConstant ? [{ ...old, definition, from: after, breaking: false }] : [];
}

/** A function that is all new has no callers but those that the change adds. */
function changedAfter(it: ChangedDefinition, added: Map<number, number>): ChangedDefinition[] {
  const { kind, line } = it.definition;
  return kind === "function" && !added.has(line) ? [it] : [];
}

/** A constructor is called by the name of its class. */
function asCalled(it: ChangedDefinition): ChangedDefinition {
  const { name, parent } = it.definition;
  const constructs = parent?.kind === "type" && (CONSTRUCTORS.has(name) || name === parent.name);
  return constructs ? { ...it, definition: parent } : it;
}
