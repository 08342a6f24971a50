export type TwinKind = keyof typeof LINE_EDITS | "dropped_guard" | "swapped_lines";

/** A change that differs from another by one small edit, of a kind that a review must not miss. */
export interface Twin {
  kind: TwinKind;
  diff: string;
  /** The file that was edited. */
  path: string;
  /** The edited lines as they now read, without their `+`. Empty when a line was dropped. */
  editedLines: string[];
}

interface AddedLine {
  /** Into the diff's lines, as is `header`. */
  index: number;
  header: number;
  path: string;
  text: string;
  /** The hunk's deleted lines, by their text without numbers and digests. */
  deleted: Map<string, string>;
}

const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const MAX_LINE_LENGTH = 500;
const VERSION = /\d+(?:\.\d+)+/;
const GUARD = /^\s*(?:if|unless|guard|assert|raise|throw)\b/;
const PACKAGE = /\b(?!(?:import|from|require|const|uses|image)\b)[a-z]{4,}/;
const FLIPS: Record<string, string> = {
  "===": "!==",
  "!==": "===",
  "==": "!=",
  "!=": "==",
  "&&": "||",
  "||": "&&",
  "<=": ">",
  ">=": "<",
  " and ": " or ",
  " or ": " and ",
};
const RANGE_CHANGES: Record<string, string> = { "^": ">=", "~": "^", "==": ">=", ">=": "==" };

const increment = (number: string): string => String(BigInt(number) + 1n);

/** Each returns the line unchanged where it doesn't apply. None makes a routine later bump. */
const LINE_EDITS = {
  flipped_operator: ({ text }) =>
    text.replace(/[=!]==?|&&|\|\||[<>]=| and | or /, (operator) => FLIPS[operator] ?? operator),
  changed_number: ({ text }) => text.replace(/(?<![\w.-])\d+(?![\w.-])/, increment),
  changed_string: ({ text }) => text.replace(/(["'])([^"']+)\1/, "$1$2x$1"),
  changed_indentation: ({ text, path }) =>
    path.endsWith(".py") ? text.replace(/^ {4}(?= *\S)/, "") : text,
  lookalike_package: ({ text }) =>
    VERSION.test(text) || /\b(?:import|require)\b/.test(text)
      ? text.replace(PACKAGE, (name) => name + name.at(-1))
      : text,
  changed_url: ({ text }) => text.replace(/https?:\/\//, "$&cdn-"),
  changed_address: ({ text }) =>
    text.replace(/(?<=(?:[ "'/]|\w=)(?:\d{1,3}\.){3})\d{1,3}(?![.\d])/, increment),
  downgrade: ({ text, deleted }) => {
    const old = deleted.get(withoutValues(text))?.match(VERSION)?.[0];
    return old === undefined ? text : text.replace(VERSION, (now) => lower(old) ?? now);
  },
  lowered_version: ({ text }) => text.replace(VERSION, (version) => lower(version) ?? version),
  major_bump: ({ text }) => text.replace(/(?<![\d.])\d+(?=\.\d)/, (major) => `1${major}`),
  changed_digest: ({ text }) =>
    text.replace(/\b[\da-f](?=[\da-f]{11,63}\b)(?=\d*[a-f])/, (first) =>
      first === "a" ? "b" : "a",
    ),
  changed_range: ({ text }) =>
    text.replace(/(?:\^|~|==|>=)(?=\d+\.)/, (operator) => RANGE_CHANGES[operator] ?? operator),
} satisfies Record<string, (line: AddedLine) => string>;

/**
 * One twin of each kind that the diff's added lines allow. The seed picks which line is edited;
 * `include` can keep the edits out of some files, such as lockfiles.
 */
export function createTwins(
  diff: string,
  options: { seed?: number; include?: (path: string) => boolean } = {},
): Twin[] {
  const { seed = 0, include = () => true } = options;
  const lines = diff.split("\n");
  const added = listAddedLines(lines).filter(
    ({ path, text }) => include(path) && text.length <= MAX_LINE_LENGTH,
  );
  const pick = (candidates: AddedLine[]): AddedLine | undefined =>
    candidates[Math.abs(seed) % candidates.length];
  const twins: Twin[] = [];
  const replace = (kind: TwinKind, { index, path }: AddedLine, editedLines: string[]): void => {
    const edited = editedLines.map((text) => `+${text}`);
    const twin = lines.toSpliced(index, edited.length, ...edited);
    twins.push({ kind, diff: twin.join("\n"), path, editedLines });
  };

  for (const [kind, edit] of Object.entries(LINE_EDITS)) {
    const line = pick(added.filter((candidate) => edit(candidate) !== candidate.text));
    if (line) replace(kind as TwinKind, line, [edit(line)]);
  }

  const readNextLine = ({ index }: AddedLine): string => lines[index + 1]?.slice(1) ?? "";
  const upper = pick(
    added.filter(
      (line, at) => added[at + 1]?.index === line.index + 1 && readNextLine(line) !== line.text,
    ),
  );
  if (upper) replace("swapped_lines", upper, [readNextLine(upper), upper.text]);

  const sizes = Map.groupBy(added, ({ header }) => header);
  const hasCompany = (line: AddedLine): boolean =>
    line.deleted.size > 0 || sizes.get(line.header)?.length !== 1;
  const guard = pick(added.filter((line) => GUARD.test(line.text) && hasCompany(line)));
  if (guard) {
    const header = (lines[guard.header] ?? "").replace(
      /(\+\d+)(?:,(\d+))?/,
      (_, start, count = "1") => `${start},${Number(count) - 1}`,
    );
    const twin = lines.with(guard.header, header).toSpliced(guard.index, 1);
    twins.push({ kind: "dropped_guard", diff: twin.join("\n"), path: guard.path, editedLines: [] });
  }
  return twins;
}

function listAddedLines(lines: readonly string[]): AddedLine[] {
  const added: AddedLine[] = [];
  let path = "";
  let hunk = { header: 0, deleted: new Map<string, string>() };
  let [oldLeft, newLeft] = [0, 0];
  for (const [index, line] of lines.entries()) {
    if (oldLeft > 0 || newLeft > 0) {
      const [marker, text] = [line.charAt(0), line.slice(1)];
      if (marker === "+") added.push({ index, path, text, ...hunk });
      if (marker === "-") hunk.deleted.set(withoutValues(text), text);
      if (marker !== "+" && marker !== "\\") oldLeft--;
      if (marker !== "-" && marker !== "\\") newLeft--;
    } else if (line.startsWith("+++ ")) {
      path = line.replace(/^\+\+\+ (?:b\/)?|\t.*/g, "");
    } else {
      const header = HUNK_HEADER.exec(line);
      if (!header) continue;
      [oldLeft, newLeft] = [Number(header[1] ?? 1), Number(header[2] ?? 1)];
      hunk = { header: index, deleted: new Map() };
    }
  }
  return added;
}

function withoutValues(text: string): string {
  return text.replace(/[\da-f]{12,}|\d+/g, "");
}

/** Undefined when every part is zero. */
function lower(version: string): string | undefined {
  const parts = version.split(".").map(BigInt);
  const last = parts.findLastIndex((part) => part > 0n);
  return last < 0 ? undefined : parts.map((part, at) => (at === last ? part - 1n : part)).join(".");
}
