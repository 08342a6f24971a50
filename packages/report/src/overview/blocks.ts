import { document, inline as markdownText, table } from "../markdown/syntax.ts";
import {
  banner,
  createScreen,
  hanging,
  heading,
  type Screen,
  type TerminalOptions,
} from "../terminal/screen.ts";
import { tableLines, totalledLines } from "../terminal/table.ts";
import { phrase, printed } from "../text.ts";
import type { Block, Card, Pane, Table } from "./overview.ts";

const RULE_WIDTH = 100;
const COLORS = { good: "green", bad: "red", incomplete: "yellow", neutral: "blue" } as const;

/** With a final line feed. If it is `laidOut`, paragraphs are wrapped and headings ruled. */
export function renderBlocks(
  blocks: readonly Block[],
  format: "terminal" | "markdown",
  options: TerminalOptions & { laidOut?: boolean } = {},
): string {
  if (format === "markdown") return document(blocks.map(toMarkdown));
  const screen = createScreen(options);
  return printed(blocks.flatMap((block) => toParagraphs(block, screen, options.laidOut)));
}

function toTextRows({ rows }: Table): string[][] {
  return rows.map((row) =>
    row.map((cell) =>
      phrase(typeof cell === "string" ? cell : [cell.text, cell.detail].filter(Boolean).join(", ")),
    ),
  );
}

function describeCard({ title, facts }: Card): string {
  return phrase([title, ...facts].join(" · "));
}

function describePane({ severity, title, gist, facts = [] }: Pane): string {
  return phrase(
    [severity ? `[${severity}] ${title}` : title, gist, ...facts].filter(Boolean).join(" · "),
  );
}

function joinMarks({ marks }: Card): string {
  return phrase(marks.map(({ label }) => label).join(", "));
}

function toMarkdown(block: Block): string {
  if ("headline" in block) return `# ${markdownText(block.headline)}`;
  if ("heading" in block) return `## ${markdownText(block.heading)}`;
  if ("text" in block) return markdownText(block.text);
  if ("note" in block) return markdownText(block.note);
  if ("items" in block) return block.items.map((item) => `- ${markdownText(item)}`).join("\n");
  if ("rows" in block) {
    const columns = block.columns.map((column) => ({
      ...column,
      header: markdownText(column.header),
    }));
    return table({ columns, rows: toTextRows(block) }, { totalled: block.totalled ?? false });
  }
  return block.cards
    .flatMap((card) => [
      `- **${markdownText(joinMarks(card))}:** ${markdownText(describeCard(card))}`,
      ...card.columns
        .flat()
        .map((pane) => `  - ${markdownText(`${pane.heading}: ${describePane(pane)}`)}`),
    ])
    .join("\n");
}

function toParagraphs(block: Block, screen: Screen, laidOut = false): string[][] {
  const prose = { ...screen, width: laidOut ? screen.width : Infinity };
  const ruled = { ...screen, width: Math.min(screen.width, RULE_WIDTH) };
  const { bold, dim } = screen.colors;
  const wrap = (text: string, lead = ""): string[] => (text ? hanging(prose, lead, text) : []);
  if ("headline" in block) return [wrap(phrase(block.headline)).map(bold)];
  if ("heading" in block) {
    return [[laidOut ? heading(ruled, phrase(block.heading)) : bold(phrase(block.heading))]];
  }
  if ("text" in block) return [wrap(phrase(block.text))];
  if ("note" in block) return [wrap(phrase(block.note)).map(dim)];
  if ("items" in block) return [block.items.flatMap((item) => wrap(phrase(item), "- "))];
  if ("rows" in block) {
    const { columns, totalled } = block;
    const rows = toTextRows(block);
    return [
      totalled ? totalledLines(screen, { columns, rows }) : tableLines(screen, columns, rows),
    ];
  }
  return block.cards.map((card) => {
    const panes = card.columns.flat();
    const room = Math.max(...panes.map(({ heading }) => heading.length));
    const paint = screen.colors[COLORS[card.marks[0]?.tone ?? "neutral"]];
    return [
      ...banner(prose, paint, joinMarks(card), describeCard(card)),
      ...panes.flatMap((pane) =>
        wrap(describePane(pane), `  ${dim(phrase(pane.heading).padEnd(room))}  `),
      ),
    ];
  });
}
