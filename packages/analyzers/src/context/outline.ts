import type { Node, QueryMatch } from "web-tree-sitter";
import {
  findParsedLanguage,
  type ParsedLanguage,
  parseOrGiveUp,
  parserFor,
  queryFor,
} from "../grammars.ts";
import { EVERY_NAME, type Import, parseImport } from "./imports.ts";
import { type PlacedUse, Role, Uses } from "./uses.ts";

/** Lines count from 1. */
export interface Definition {
  /** Empty for a callback or an `impl` block. */
  name: string;
  kind: "function" | "type" | "value";
  /** It is reached through an object or a type. */
  member: boolean;
  /** The type or object that it belongs to. */
  owner: string | undefined;
  parent: Definition | undefined;
  /** The names of the types that it extends or implements. */
  bases: string[];
  start: number;
  /** The signature runs from `line`, which holds the name, to `signatureEnd`. */
  line: number;
  signatureEnd: number;
  end: number;
}

/** What a file defines, imports and uses. It outlives the tree that it was read from. */
export interface Outline {
  path: string;
  language: ParsedLanguage;
  lines: string[];
  packageName: string | undefined;
  /** In the order in which they start, so a parent comes before its children. */
  definitions: Definition[];
  definitionsByName: Map<string, Definition[]>;
  imports: Import[];
  uses: Uses;
}

type Span = { from: number; to: number };
/**
 * What a language's query captures. Where two patterns capture one name, the earlier decides.
 * - `function`, `type`, `value`: a definition, with its `name`, the `body` that ends its signature,
 *   and its `owner` if it stands outside that type. Parameters and locals are values.
 * - `field`: a member that is made inside a method, such as `self.x = 1`.
 * - `global`: marks a definition that belongs to nothing around it, such as a macro.
 * - `base`: the plain name of a type that the `type` around it extends, implements or mixes in.
 *   It needs a pattern of its own, which matches once for each base.
 * - `use`, `member`, `qualifier`: a bare name, and the `b` and the `a` of `a.b`.
 * - `import`: a whole statement, with `import.source`, `.name`, `.alias`, or `.all` for a wildcard.
 * - `package`: the name of the file's package.
 */
type Captures = Partial<Record<string, Node>>;

const MOST_CHARACTERS = 400_000;
/** Lines that are longer on average are minified code or data. */
const LONGEST_MEAN_LINE = 200;
/** Deeper than people write. */
const MOST_DEPTH = 150;
/** Each step of a query compares its unfinished matches, as those of a long import, in pairs. */
const MOST_OPEN_MATCHES = 128;
const MOST_SIGNATURE_LINES = 12;
/** A definition with no body, such as a constant, is its own signature up to this length. */
const SHORT_LINES = 3;

/** Undefined for an unknown language, and for a file that is huge, minified or not code. */
export async function parseOutline(
  path: string,
  text: string,
  grammarFolder: string | undefined,
): Promise<Outline | undefined> {
  const language = findParsedLanguage(path);
  if (!language || text.length > MOST_CHARACTERS) return undefined;
  const lines = text.split(/\r?\n/);
  if (text.length > (lines.length + 10) * LONGEST_MEAN_LINE) return undefined;
  const parser = await parserFor(language.name, grammarFolder);
  const query = await queryFor(language, grammarFolder);
  const tree = parseOrGiveUp(parser, text);
  if (!tree) return undefined;
  try {
    const matches = query
      .matches(tree.rootNode, { maxStartDepth: MOST_DEPTH, matchLimit: MOST_OPEN_MATCHES })
      .sort((a, b) => a.patternIndex - b.patternIndex)
      .map(toCaptures);
    const definitions = definitionsIn(matches);
    return {
      path,
      language,
      lines,
      packageName: matches.find((match) => match.package)?.package?.text,
      definitions,
      definitionsByName: Map.groupBy(definitions, ({ name }) => name),
      imports: [...importsIn(matches, path), ...(language.globalNames ? [EVERY_NAME] : [])],
      uses: new Uses(text, usesIn(matches)),
    };
  } finally {
    tree.delete();
  }
}

function toCaptures({ captures }: QueryMatch): Captures {
  const nodes: Captures = {};
  for (const { name, node } of captures) nodes[name] = node;
  return nodes;
}

function definitionsIn(matches: readonly Captures[]): Definition[] {
  const members = new Set(matches.map((match) => match.member?.startIndex));
  const seen = new Set<number>();
  const found: (Span & { match: Captures; node: Node })[] = [];
  for (const match of matches) {
    const node = match.function ?? match.type ?? match.field ?? match.value;
    if (!node) continue;
    // `const f = () => {}` is one function, though it matches as a value and a callback too.
    const ids = [match.name, match.body].flatMap((part) => part?.id ?? []);
    if (ids.some((id) => seen.has(id))) continue;
    for (const id of ids) seen.add(id);
    found.push({ match, node, from: node.startIndex, to: node.endIndex });
  }

  const open: (Span & { definition: Definition })[] = [];
  const types: (Span & { definition: Definition })[] = [];
  const definitions = found
    .sort((a, b) => a.from - b.from || b.to - a.to)
    .map(({ match, node, from, to }) => {
      // The names of `const a, b` share one node, and neither is the other's parent.
      const isOver = (it: Span | undefined): boolean =>
        !!it && (it.to <= from || (it.from === from && it.to === to));
      while (isOver(open.at(-1))) open.pop();
      const parent = open.findLast(
        (it) => !match.global && (!match.field || it.definition.kind === "type"),
      )?.definition;
      const member =
        parent?.kind === "type" ||
        (match.name !== undefined &&
          (match.owner !== undefined || members.has(match.name.startIndex)));
      // An object in a local variable has no name by which another file could know it.
      const isNamed = parent?.kind === "type" || (parent?.kind === "value" && !parent.parent);
      const holder = isNamed ? parent.name || parent.owner : undefined;
      const definition: Definition = {
        name: match.name ? readName(match.name).text : "",
        kind: match.function ? "function" : match.type ? "type" : "value",
        member,
        owner: match.owner?.text.replace(/<.*|^.*::/gs, "") ?? (member ? holder : undefined),
        parent,
        bases: [],
        ...measureLines(node, match),
      };
      open.push({ definition, from, to });
      if (match.type) types.push({ definition, from, to });
      return definition;
    });
  for (const { base } of matches) {
    if (!base) continue;
    const at = base.startIndex;
    types.findLast(({ from, to }) => from <= at && at < to)?.definition.bases.push(base.text);
  }
  return definitions;
}

/** Ruby writes one name as `paid`, `paid?`, `:paid` and `@paid`. */
function readName({ text: whole, startIndex }: Node): { text: string; from: number } {
  const start = Math.max(whole.search(/[^:@]/), 0);
  return { text: whole.slice(start).replace(/(?<=\w)[?!]$/, ""), from: startIndex + start };
}

function measureLines(
  node: Node,
  match: Captures,
): Pick<Definition, "start" | "line" | "signatureEnd" | "end"> {
  const [start, end] = [node.startPosition.row + 1, node.endPosition.row + 1];
  const line = (match.name ?? node).startPosition.row + 1;
  let beforeBody = match.body?.previousSibling;
  // In Ruby, the comments that open a body stand outside it.
  while (beforeBody?.type === "comment") beforeBody = beforeBody.previousSibling;
  const isAllSignature = end - line < (match.function ? MOST_SIGNATURE_LINES : SHORT_LINES);
  const last = beforeBody ? beforeBody.endPosition.row + 1 : isAllSignature ? end : line;
  return { start, line, signatureEnd: Math.min(last, line + MOST_SIGNATURE_LINES - 1), end };
}

function importsIn(matches: readonly Captures[], path: string): Import[] {
  return matches.flatMap((match) => {
    const [whole, named] = [match["import.source"], match["import.name"]];
    if (!whole) return [];
    const [name, alias] = [named?.text, match["import.alias"]?.text];
    // Kotlin's grammar has one node for both.
    const isWithin = name !== undefined && named?.endIndex === whole.endIndex;
    const source = isWithin ? whole.text.slice(0, -name.length - 1) : whole.text;
    return parseImport(path, { source, name, alias, all: match["import.all"] !== undefined });
  });
}

function usesIn(matches: readonly Captures[]): PlacedUse[] {
  const taken = new Set(matches.map((match) => match.name?.startIndex));
  const imported = new Set(matches.map((match) => match["import.name"]?.startIndex));
  const importLines = new Set<number>();
  for (const { import: statement } of matches) {
    if (!statement) continue;
    const last = statement.endPosition.row;
    for (let row = statement.startPosition.row; row <= last; row++) importLines.add(row + 1);
  }
  const uses: PlacedUse[] = [];
  for (const match of matches) {
    const node = match.member ?? match.use;
    if (!node || taken.has(node.startIndex)) continue;
    const [from, line] = [node.startIndex, node.startPosition.row + 1];
    taken.add(from);
    const inImport = importLines.has(line);
    if (inImport && !imported.has(from)) continue;
    const qualifier = inImport ? undefined : match.qualifier;
    const name = readName(node);
    // The parser makes up an empty name to get past an error.
    if (!name.text) continue;
    uses.push({
      from: name.from,
      to: name.from + name.text.length,
      line,
      role: inImport ? Role.imported : match.member ? Role.member : Role.bare,
      qualifierFrom: qualifier?.startIndex ?? 0,
      qualifierTo: qualifier?.endIndex ?? 0,
    });
  }
  return uses.sort((a, b) => a.from - b.from);
}

/** The definitions around a line, from the outermost in. */
export function definitionsAround({ definitions }: Outline, line: number): Definition[] {
  return definitions.filter(({ start, end }) => start <= line && line <= end);
}

export function countLines({ start, end }: Definition): number {
  return end - start + 1;
}
