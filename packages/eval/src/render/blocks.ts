import { type Column, plainText, renderTable, type TerminalOptions } from "@revtrace/report";
import { markdownDocument, markdownTable, markdownText } from "@revtrace/report/internal";
import picocolors from "picocolors";

export interface Table {
  columns: Column[];
  rows: string[][];
}

/** Output before it has a format. Any text in it may be untrusted. */
export type Block = { heading: string } | { text: string } | { items: string[] } | Table;

export function renderMarkdown(blocks: readonly Block[]): string {
  return markdownDocument(
    blocks.map((block) => {
      if ("heading" in block) return `## ${markdownText(block.heading)}`;
      if ("text" in block) return markdownText(block.text);
      if ("items" in block) return block.items.map((item) => `- ${markdownText(item)}`).join("\n");
      return markdownTable(block, { totalled: false });
    }),
  );
}

export function renderForTerminal(blocks: readonly Block[], screen: TerminalOptions): string {
  const { bold } = picocolors.createColors(screen.color ?? false);
  const texts = blocks.map((block) => {
    if ("heading" in block) return bold(plainText(block.heading));
    if ("text" in block) return plainText(block.text);
    if ("items" in block) return block.items.map((item) => `- ${plainText(item)}`).join("\n");
    return renderTable(block.columns, block.rows, screen).trimEnd();
  });
  return texts.filter(Boolean).join("\n\n");
}

/** One column for each configuration under each measure, so that A and B stand side by side. */
export function measureColumns(measures: readonly string[], names: readonly string[]): Column[] {
  return measures.flatMap((measure) =>
    names.map((name, at): Column => {
      const paired = at === 0 ? `${measure} ${name}` : name;
      return { header: names.length > 1 ? paired : measure, align: "right" };
    }),
  );
}
