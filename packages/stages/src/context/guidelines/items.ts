import { Lexer, type Token, type Tokens, type TokensList } from "marked";

/** A paragraph, a list item with its children, a table or a block of code. */
export interface Item {
  /** The headings above it, outermost first. */
  headings: string[];
  /** The sentence that introduces its list or block, such as "Never use:". */
  leadIn: string;
  text: string;
  /** Set for a block of code: its language, which may be empty. */
  language?: string;
}

/** Its keys are settings for an editor. */
const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n(?:[ \t].*\n)*)+---\n/;
/** A tag or a one-word comment on a line of its own only marks a part of the file. */
const MARKER = /^[ \t]*(?:<\/?[a-z][\w-]*(?: [\w-]+=[^<>\n]*)?>|<!-- *\S+ *-->)[ \t]*$/gim;
const ITEM_TYPES = new Set(["paragraph", "text", "html", "table", "blockquote", "code", "list"]);

/** Items are whole blocks, and one level inside a block is enough to tell where it ends. */
const MOST_LEVELS = 2;

/** Leaves deeper levels as text. Each would cost a stack frame, and may double the time. */
class ShallowLexer extends Lexer {
  #level = 0;

  override blockTokens(text: string, tokens: Token[] = [], wasClipped?: boolean): TokensList {
    if (this.#level++ < MOST_LEVELS) super.blockTokens(text, tokens, wasClipped);
    this.#level--;
    return tokens as TokensList;
  }
}

export function splitIntoItems(markdown: string): Item[] {
  const blocks = new ShallowLexer()
    .blockTokens(markdown.replace(FRONT_MATTER, "").replace(MARKER, ""))
    .filter(({ type }) => type === "heading" || ITEM_TYPES.has(type));
  const items: Item[] = [];
  let trail: Tokens.Heading[] = [];
  let leadIn = "";
  for (const [at, block] of blocks.entries()) {
    const next = blocks[at + 1];
    if (isHeading(block)) trail = trail.filter(({ depth }) => depth < block.depth);
    const place = { headings: trail.map(({ text }) => text), leadIn };
    const text = block.raw.trim();
    leadIn = "";
    if (isHeading(block)) {
      // With nothing under it, a heading is all that its section says.
      if (!next || (isHeading(next) && next.depth <= block.depth)) {
        items.push({ ...place, text: block.text });
      }
      trail.push(block);
    } else if (block.type === "list") {
      for (const { raw } of (block as Tokens.List).items)
        items.push({ ...place, text: raw.trim() });
    } else if (block.type === "code") {
      items.push({ ...place, text, language: /^\w*/.exec(block.lang ?? "")?.[0] ?? "" });
    } else if (isLeadIn(text, next)) {
      // Its earlier sentences stand by themselves, and must not be dropped along with the block.
      const start = [...text.matchAll(/[.!?]\s+(?=[A-Z*`])/g)].at(-1);
      if (start) items.push({ ...place, text: text.slice(0, start.index + 1) });
      leadIn = start ? text.slice(start.index + 1).trim() : text;
    } else {
      items.push({ ...place, text });
    }
  }
  return items;
}

function isHeading(block: Token): block is Tokens.Heading {
  return block.type === "heading";
}

function isLeadIn(text: string, next: Token | undefined): boolean {
  return /:[*_]*$/.test(text.slice(-5)) && ["list", "code", "table"].includes(next?.type ?? "");
}
