import { readLineText } from "../signature.ts";
import { DECLARATION_RULES, type DeclarationRule } from "./declaration-rules.ts";

/** A line that declares a dependency's version, or the project's own. */
export interface Declaration {
  /** The line with a hole for each value; equal for lines that differ in nothing else. */
  template: string;
  /** Tells the dependency from the file's others. */
  name: string;
  /** Several for a range. */
  versions: string[];
  digest: string | null;
  /** Two versions may rightly have the same digest, as that of an unchanged go.mod. */
  digestRepeats: boolean;
  /** The first number that is not zero is the major one. */
  caret: boolean;
  /** It only locks what another dependency brings in. */
  indirect: boolean;
}

/** No declaration is longer, and the rules' cost on a line is bounded by it. */
const MAX_LINE_LENGTH = 300;
const VALUE_GROUPS = ["spec", "time", "digest"];
const VERSION = /\d+(?:\.\d+)*/g;
const HOLE = "\n\n";
/** A JSON object, a TOML table, or a block of go.mod. */
const SCOPE_START = /^\s*(?:"([^"]+)": *[{[]|\[+([^\]]+)\]+|(\w+) \()\s*$/;
const SCOPE_END = /^\s*[})],?\s*$/;

/**
 * Returns a reader for one hunk of the file. Give it the section and then every line, in order and
 * without markers, since what a line means depends on those above it.
 */
export function createDeclarationReader(path: string): (line: string) => Declaration | null {
  const rules = DECLARATION_RULES.filter((rule) => rule.paths.test(path));
  let scope: string | undefined;
  let above = "";
  return (line) => {
    if (rules.length === 0 || line.length > MAX_LINE_LENGTH) return null;
    const text = readLineText(line);
    for (const rule of rules) {
      if (scope !== undefined && rule.scopes?.test(scope) === false) continue;
      const declaration = parseDeclaration(line, rule, above);
      if (declaration) return declaration;
    }
    above = text;
    const start = SCOPE_START.exec(text);
    if (start) scope = start[1] ?? start[2] ?? start[3];
    else if (SCOPE_END.test(text)) scope = undefined;
    return null;
  };
}

function parseDeclaration(line: string, rule: DeclarationRule, above: string): Declaration | null {
  const match = rule.line.exec(readLineText(line));
  if (!match?.groups) return null;
  const { spec = "", time, digest } = match.groups;
  const spans = VALUE_GROUPS.flatMap((group) => {
    const span = match.indices?.groups?.[group];
    return span ? [{ group, start: span[0], end: span[1] }] : [];
  });
  let template = line;
  for (const { group, start, end } of spans.sort((a, b) => b.start - a.start)) {
    const holes = group === "spec" ? spec.replace(VERSION, HOLE) : HOLE;
    template = template.slice(0, start) + holes + template.slice(end);
  }
  return {
    template,
    name: (rule.namedAbove ? above.trim() : "") + template.replace(/^[\s-]+/, ""),
    versions: Array.from(spec.matchAll(VERSION), ([found]) => (time ? `${found}.${time}` : found)),
    digest: digest ?? null,
    digestRepeats: false,
    caret: rule.impliesCaret ?? spec.includes("^"),
    indirect: rule.indirect ?? false,
  };
}
