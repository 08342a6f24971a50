import type { TerminalOptions } from "../terminal/screen.ts";
import { renderBlocks } from "./blocks.ts";
import type { Block, Overview } from "./overview.ts";

export type OverviewFormat = "terminal" | "markdown" | "html";

/** The whole output, with its final line feed. */
export async function renderOverview(
  whole: Overview,
  format: OverviewFormat,
  screen: TerminalOptions = {},
): Promise<string> {
  const { headline, subject, lead, warnings } = whole;
  const sections = whole.sections.filter(({ blocks }) => blocks.length > 0);
  if (format === "html") {
    return (await import("../page/overview.ts")).overviewPage({ ...whole, sections });
  }
  const blocks: Block[] = [
    { headline },
    { note: subject.join(" · ") },
    ...lead.map((text) => ({ text })),
    ...warnings.map((text) => ({ text: `Warning: ${text}` })),
    { note: whole.footnote ?? "" },
    ...sections.flatMap(({ title, blocks }) => [{ heading: title }, ...blocks]),
  ];
  return renderBlocks(blocks, format, { ...screen, laidOut: true });
}
