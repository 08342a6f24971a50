import type { DiffLine, FileDiff, Hunk } from "./model.ts";
import { isChanged } from "./sides.ts";

/** What the two changes know about one line of the file as it stands between them. */
interface MiddleLine {
  /** The lines that either change has in front of this one, and the file between them lacks. */
  before: DiffLine[];
  first?: DiffLine;
  second?: DiffLine;
  section: string;
}

/** The one change that has the effect of both. Undefined when the second doesn't follow the first. */
export function compose(first: FileDiff, second: FileDiff): FileDiff | undefined {
  if ((first.change === "deleted") !== (second.change === "added")) return undefined;
  const hunks = composeHunks(first.hunks, second.hunks);
  if (!hunks) return undefined;
  const origin = first.previousPath ?? first.path;
  const isNew = first.change === "added";
  const common = {
    ...second,
    previousPath: null,
    oldMode: isNew ? null : (first.oldMode ?? second.oldMode),
    binary: first.binary || second.binary,
    ...(first.cut && { cut: first.cut }),
    hunks,
  };
  if (second.change === "deleted") return { ...common, path: origin };
  const kept = { ...common, newMode: second.newMode ?? first.newMode };
  if (isNew) return { ...kept, change: "added" };
  if (origin === second.path) return { ...kept, change: "modified" };
  return {
    ...kept,
    previousPath: origin,
    change: first.change === "copied" ? "copied" : "renamed",
  };
}

function composeHunks(first: Hunk[], second: Hunk[]): Hunk[] | undefined {
  const hunks: Hunk[] = [];
  let [between, oldLine, newLine] = [1, 1, 1];
  for (const [position, slot] of alignHunks(first, second)) {
    if (slot.first && slot.second && slot.first.text !== slot.second.text) return undefined;
    const gap = position - between;
    oldLine += gap;
    newLine += gap;
    if (gap > 0 || hunks.length === 0) {
      hunks.push({ section: slot.section, oldStart: oldLine, newStart: newLine, lines: [] });
    }
    for (const line of slot.before.concat(findNetChange(slot))) {
      hunks.at(-1)?.lines.push({
        ...line,
        oldLine: line.kind === "added" ? null : oldLine++,
        newLine: line.kind === "deleted" ? null : newLine++,
      });
    }
    between = slot.first || slot.second ? position + 1 : position;
  }
  return hunks.filter((hunk) => hunk.lines.some(isChanged));
}

/** A line that the first change adds and the second deletes is left out of the result. */
function findNetChange({ first, second }: MiddleLine): DiffLine[] {
  if (first?.kind === "added") return second?.kind === "deleted" ? [] : [first];
  const line = second ?? first;
  return line ? [line] : [];
}

function alignHunks(first: Hunk[], second: Hunk[]): [number, MiddleLine][] {
  const slots = new Map<number, MiddleLine>();
  function placeHunk(hunk: Hunk, role: "first" | "second"): void {
    let position = role === "first" ? hunk.newStart : hunk.oldStart;
    for (const line of hunk.lines) {
      const slot = slots.get(position) ?? { before: [], section: hunk.section };
      slots.set(position, slot);
      if (line.kind === (role === "first" ? "deleted" : "added")) {
        slot.before.push(line);
      } else {
        slot[role] = line;
        position++;
      }
    }
  }
  for (const hunk of first) placeHunk(hunk, "first");
  for (const hunk of second) placeHunk(hunk, "second");
  return [...slots].sort(([a], [b]) => a - b);
}
