import type { FileDiff, Hunk } from "@revtrace/core";
import { listSideLines } from "@revtrace/core/internal";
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
}

/** More than any budget has room for. */
const MOST_USES = 400;
const MOST_DEFINITIONS = 40;
const CONSTRUCTORS = new Set(["constructor", "__init__"]);

/** What a file's changed lines use and define, on both sides. */
export async function readFileChange(file: FileDiff, codebase: Codebase): Promise<FileChange> {
  const isDeleted = file.change === "deleted";
  const after = isDeleted ? undefined : await codebase.outline(file.path);
  if (!after && !isDeleted) return { after, uses: [], definitions: [] };
  const before =
    file.deletions > 0
      ? await codebase.parse(file.path, undone(file.hunks, after?.lines ?? []))
      : undefined;
  const [added, deleted] = [hunksByLine(file, "new"), hunksByLine(file, "old")];
  return {
    after,
    uses: distinct(usesOn(added, after), usesOn(deleted, before)),
    definitions: [
      ...touched(deleted, before).flatMap((it) => changedBefore(it, after)),
      ...touched(added, after).flatMap((it) => changedAfter(it, added)),
    ]
      .map(asCalled)
      .sort((a, b) => Number(b.breaking) - Number(a.breaking))
      .filter(firstOfEach(({ definition }) => `${definition.owner}.${definition.name}`))
      .slice(0, MOST_DEFINITIONS),
  };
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

/** The hunk of each changed line of one side. */
function hunksByLine({ hunks }: FileDiff, side: Side): Map<number, number> {
  return new Map(
    hunks.flatMap((hunk, at) =>
      listSideLines(hunk, side).flatMap(({ changed, number }) =>
        changed ? [[number, at] as const] : [],
      ),
    ),
  );
}

function* usesOn(lines: Map<number, number>, from: Outline | undefined): Generator<ChangedUse> {
  if (!from) return;
  for (const use of from.uses.onLines(lines)) yield { use, from, hunk: lines.get(use.line) ?? 0 };
}

function distinct(...sides: Iterable<ChangedUse>[]): ChangedUse[] {
  const uses = new Map<string, ChangedUse>();
  for (const side of sides) {
    for (const it of side) {
      if (uses.size === MOST_USES) break;
      const key = `${it.hunk} ${it.use.member} ${it.use.receiver}.${it.use.name}`;
      if (!uses.has(key)) uses.set(key, it);
    }
  }
  return [...uses.values()];
}

function firstOfEach<T>(toKey: (item: T) => string): (item: T) => boolean {
  const seen = new Set<string>();
  return (item) => seen.size < seen.add(toKey(item)).size;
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
  return kind === "function" ? [{ ...old, definition, from: after }] : [];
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
