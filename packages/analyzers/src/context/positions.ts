import type { Node, QueryMatch } from "web-tree-sitter";
import { type ParsedLanguage, parseOrGiveUp, parserFor, queryFor } from "../grammars.ts";
import { type PlacedUse, packUses, Role } from "./uses.ts";

/** Offsets in a file's text. */
export type Span = { from: number; to: number };

/** Lines count from 1. */
export interface DefinitionShape {
  kind: "function" | "type" | "value";
  /** It is reached through an object or a type. */
  member: boolean;
  start: number;
  /** The signature runs from `line`, which holds the name, to `signatureEnd`. */
  line: number;
  signatureEnd: number;
  end: number;
}

interface PlacedDefinition extends DefinitionShape {
  name: Span | undefined;
  owner: Span | undefined;
  parent: PlacedDefinition | undefined;
  bases: Span[];
}

/** Where things are in a file. It holds none of the text, so it can be stored without masking. */
export interface Positions {
  packageName: Span | undefined;
  definitions: PlacedDefinition[];
  imports: { source: Span; name: Span | undefined; alias: Span | undefined; all: boolean }[];
  uses: Int32Array;
}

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

/** Deeper than people write. */
const MOST_DEPTH = 150;
/** Each step of a query compares its unfinished matches, as those of a long import, in pairs. */
const MOST_OPEN_MATCHES = 128;
const MOST_SIGNATURE_LINES = 12;
/** A definition with no body, such as a constant, is its own signature up to this length. */
const SHORT_LINES = 3;

/** Undefined for a text that is not code. */
export async function findPositions(
  text: string,
  language: ParsedLanguage,
  grammarFolder: string | undefined,
): Promise<Positions | undefined> {
  const parser = await parserFor(language.name, grammarFolder);
  const query = await queryFor(language, grammarFolder);
  const tree = parseOrGiveUp(parser, text);
  if (!tree) return undefined;
  try {
    const matches = query
      .matches(tree.rootNode, { maxStartDepth: MOST_DEPTH, matchLimit: MOST_OPEN_MATCHES })
      .sort((a, b) => a.patternIndex - b.patternIndex)
      .map(toCaptures);
    return {
      packageName: spanOf(matches.find((match) => match.package)?.package),
      definitions: definitionsIn(matches),
      imports: importsIn(matches),
      uses: packUses(usesIn(matches)),
    };
  } finally {
    tree.delete();
  }
}

function spanOf(node: Node | undefined): Span | undefined {
  return node && { from: node.startIndex, to: node.endIndex };
}

function toCaptures({ captures }: QueryMatch): Captures {
  const nodes: Captures = {};
  for (const { name, node } of captures) nodes[name] = node;
  return nodes;
}

function definitionsIn(matches: readonly Captures[]): PlacedDefinition[] {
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

  const open: (Span & { definition: PlacedDefinition })[] = [];
  const types: (Span & { definition: PlacedDefinition })[] = [];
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
      const holder = isNamed ? (parent.name ?? parent.owner) : undefined;
      const definition: PlacedDefinition = {
        name: match.name && findName(match.name),
        kind: match.function ? "function" : match.type ? "type" : "value",
        member,
        owner: (match.owner && findOwnerName(match.owner)) ?? (member ? holder : undefined),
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
    const span = { from: base.startIndex, to: base.endIndex };
    const type = types.findLast(({ from, to }) => from <= span.from && span.to <= to);
    type?.definition.bases.push(span);
  }
  return definitions;
}

/** Ruby writes one name as `paid`, `paid?`, `:paid` and `@paid`. */
function findName({ text, startIndex }: Node): Span {
  const start = Math.max(text.search(/[^:@]/), 0);
  return { from: startIndex + start, to: startIndex + text.length - Number(/\w[?!]$/.test(text)) };
}

/** The `Cart` of `shop::Cart<T>`. */
function findOwnerName({ text, startIndex }: Node): Span {
  const [path = ""] = text.split("<");
  const name = path.split("::").at(-1) ?? "";
  return { from: startIndex + path.length - name.length, to: startIndex + path.length };
}

function measureLines(
  node: Node,
  match: Captures,
): Pick<DefinitionShape, "start" | "line" | "signatureEnd" | "end"> {
  const [start, end] = [node.startPosition.row + 1, node.endPosition.row + 1];
  const line = (match.name ?? node).startPosition.row + 1;
  let beforeBody = match.body?.previousSibling;
  // In Ruby, the comments that open a body stand outside it.
  while (beforeBody?.type === "comment") beforeBody = beforeBody.previousSibling;
  const isAllSignature = end - line < (match.function ? MOST_SIGNATURE_LINES : SHORT_LINES);
  const last = beforeBody ? beforeBody.endPosition.row + 1 : isAllSignature ? end : line;
  return { start, line, signatureEnd: Math.min(last, line + MOST_SIGNATURE_LINES - 1), end };
}

function importsIn(matches: readonly Captures[]): Positions["imports"] {
  return matches.flatMap((match) => {
    const whole = spanOf(match["import.source"]);
    if (!whole) return [];
    const [name, alias] = [spanOf(match["import.name"]), spanOf(match["import.alias"])];
    // Kotlin's grammar has one node for both.
    const source = name?.to === whole.to ? { ...whole, to: name.from - 1 } : whole;
    return { source, name, alias, all: match["import.all"] !== undefined };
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
    const name = findName(node);
    // The parser makes up an empty name to get past an error.
    if (name.from === name.to) continue;
    uses.push({
      from: name.from,
      to: name.to,
      line,
      role: inImport ? Role.imported : match.member ? Role.member : Role.bare,
      qualifierFrom: qualifier?.startIndex ?? 0,
      qualifierTo: qualifier?.endIndex ?? 0,
    });
  }
  return uses.sort((a, b) => a.from - b.from);
}
