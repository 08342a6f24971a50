import { execFileSync } from "node:child_process";
import { git } from "../histories.ts";
import { createRandom, makeUpFile, type SourceFile } from "./made-up-code.ts";

/** Both sides of a change. `head` holds only the files that differ. */
export interface Sides {
  base: SourceFile[];
  head: SourceFile[];
}

export interface Shape {
  kind: "new" | "edits";
  files: number;
  /** Added and deleted together. */
  lines: number;
  /** Files that the change leaves alone. */
  others?: number;
}

const OTHER_FILES = 300;
const LINES_OF_ANOTHER_FILE = 60;
/** An edit rewrites 3 lines in every 20, which makes 6 lines of a change. */
const [EDITED, STRETCH] = [3, 20];

export function buildSides({ kind, files, lines, others = OTHER_FILES }: Shape): Sides {
  const count = files + others;
  const length = Math.round((lines / files) * (kind === "new" ? 1 : STRETCH / (2 * EDITED)));
  const changed = new Set(
    Array.from({ length: files }, (_, at) => Math.floor((at * count) / files)),
  );
  const sides: Sides = { base: [], head: [] };
  for (let index = 0; index < count; index++) {
    const file = makeUpFile(index, count, changed.has(index) ? length : LINES_OF_ANOTHER_FILE);
    if (changed.has(index)) sides.head.push(file);
    if (!changed.has(index)) sides.base.push(file);
    else if (kind === "edits") sides.base.push({ ...file, text: beforeEdits(file.text) });
  }
  return sides;
}

/** Each edited line had another name in it, so both sides parse alike. */
function beforeEdits(text: string): string {
  let owed = 0;
  const lines = text.split("\n").map((line, at) => {
    if (at % STRETCH === STRETCH / 4) owed += EDITED;
    const old = owed > 0 ? line.replace(/\b\w{3,}(?=[(.,)])/, "$&Old") : line;
    if (old !== line) owed--;
    return old;
  });
  return lines.join("\n");
}

const LINE_BYTES = 5_000_000;
const filled = (piece: string): string => piece.repeat(Math.ceil(LINE_BYTES / piece.length));

/** Patterns that are slow on one of these are often quick on the rest. */
export const LONG_LINES: Record<string, () => string> = {
  minified: () => makeUpFile(0, 1, 130_000).text.replace(/\s+/g, " ").slice(0, LINE_BYTES),
  base64: () => {
    const random = createRandom("base64");
    const bytes = Buffer.from(Array.from({ length: LINE_BYTES * 0.75 }, () => random() * 256));
    return `const image = "${bytes.toString("base64")}";`;
  },
  letter: () => filled("a"),
  spaces: () => `${filled(" ")}x`,
  quotes: () => filled(`"'`),
  brackets: () => filled("(["),
  digits: () => filled("1."),
  credentials: () => filled("password=token:"),
};

/** The line is edited in the middle of a file of code, beside an ordinary change. */
export function withLongLine(line: string): Sides {
  const { base, head } = buildSides({ kind: "edits", files: 2, lines: 40 });
  const around = (middle: string): SourceFile => ({
    path: "web/assets.js",
    text: `export function first() {\n  return 1;\n}\n${middle}\nexport const last = first();\n`,
  });
  return { base: [...base, around(`${line};`)], head: [...head, around(line)] };
}

/** Makes the folder a bare repository with the branches `base` and `head`. */
export function commitSides(folder: string, { base, head }: Sides): void {
  git(folder, "init", "--quiet", "--bare");
  commit(folder, "base", "", base);
  commit(folder, "head", "from refs/heads/base\n", head);
}

export function commit(
  repository: string,
  branch: string,
  from: string,
  files: SourceFile[],
): void {
  const input = Buffer.concat(
    [
      `commit refs/heads/${branch}\ncommitter A <a@example.com> 0 +0000\ndata 0\n${from}`,
      ...files.map(
        ({ path, text }) => `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`,
      ),
    ].map((piece) => Buffer.from(piece)),
  );
  // With no chains of deltas, as the newest files of a packed repository have none.
  execFileSync("git", ["-C", repository, "fast-import", "--quiet", "--depth=0"], { input });
}
