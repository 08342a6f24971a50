import { expand } from "brace-expansion";

const FRONT_MATTER = /^---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)/s;
const MOST_GLOBS = 200;

interface EditorRule {
  text: string;
  /** Undefined when it applies to every file, and empty when it applies only on request. */
  globs: string[] | undefined;
}

/** A rule of Cursor's or Copilot's. Its front matter is no YAML: Cursor writes `globs: *.ts,*.js`. */
export function parseEditorRule(file: string): EditorRule {
  const [whole, settings = ""] = FRONT_MATTER.exec(file) ?? [];
  if (!whole || !/^[\w-]+:/m.test(settings)) return { text: file, globs: undefined };
  const text = file.slice(whole.length).trim();
  if (/^alwaysApply:[ \t]*["']?true\b/im.test(settings)) return { text, globs: undefined };
  const [, value = ""] = /^(?:globs|applyTo):(.*(?:\n[ \t\]-].*)*)/m.exec(settings) ?? [];
  return { text, globs: splitGlobs(value) };
}

/** From a list on one line or on several, with or without brackets and quotes. */
function splitGlobs(value: string): string[] {
  const list = value
    .replace(/[ \t]#.*/g, "")
    .trim()
    .replace(/^\[(.*)\]$/s, "$1")
    .replace(/^[ \t]*- |["']/gm, "")
    .replaceAll("\n", ",");
  // As one set of braces, so that only the commas outside `*.{ts,js}` split the list.
  return expand(`{${list},}`, { max: MOST_GLOBS })
    .map((glob) => glob.trim())
    .filter(Boolean);
}
