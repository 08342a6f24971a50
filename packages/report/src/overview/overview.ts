// A report on many reviews, before it has a format. Any text in it may be untrusted.
import type { DiffLine, Severity } from "@revtrace/core";
import type { Column } from "../content/tables.ts";

export type Tone = "good" | "bad" | "incomplete" | "neutral";

/** A table's cell that a page also draws as a bar. Shares are from 0 to 1. */
export interface Meter {
  text: string;
  detail: string;
  share: number | null;
  interval?: [number, number] | null;
  tone: Tone;
}

export interface Table {
  columns: Column[];
  rows: (string | Meter)[][];
  /** The last row is the total. */
  totalled?: boolean;
}

/** Lines of one file, which only a page shows. */
export interface Listing {
  path: string;
  caption: string;
  lines: (DiffLine & { flagged?: boolean })[];
}

/** One side of a card. */
export interface Pane {
  heading: string;
  severity?: Severity;
  title: string;
  facts?: string[];
  /** Prose that every format shows. */
  gist?: string;
  /** Only a page shows these three. */
  prose?: string;
  listings?: Listing[];
  notes?: string[];
}

export interface Card {
  /** Unique in the overview, and fit for an address. */
  id: string;
  marks: { label: string; tone: Tone }[];
  title: string;
  facts: string[];
  /** A page puts these side by side, and the panes of one column under each other. */
  columns: Pane[][];
}

export type Passage =
  | { text: string }
  | { note: string }
  | { items: string[] }
  | Table
  /** A page unfolds the first `open` of them. */
  | { cards: Card[]; open: number };

export type Block = { headline: string } | { heading: string } | Passage;

/** On a page, a row of squares that each lead to a card. */
export interface Tally {
  caption: string;
  squares: { cardId: string; label: string; tone: Tone }[];
}

export interface Overview {
  /** Such as "Backtest". */
  kind: string;
  /** What it is about, the name first. */
  subject: string[];
  /** The answer, in one sentence. */
  headline: string;
  lead: string[];
  warnings: string[];
  /** They repeat what the text says, so only a page shows them. */
  figures: { name: string; value: string; note: string }[];
  tallies?: Tally[];
  /** Small print for the opening. */
  footnote?: string | undefined;
  /** One without blocks is left out. */
  sections: { id: string; title: string; blocks: Passage[] }[];
}
