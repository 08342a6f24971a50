export { formatDay, formatPeriod, formatShare } from "./amounts.ts";
export { renderAnswer } from "./comment/answer.ts";
export { renderFindingComment, renderFixedNote } from "./comment/finding.ts";
export { renderSummaryComment, type SummaryEntry } from "./comment/summary.ts";
export { describeOtherPlaces } from "./content/places.ts";
export { numeric } from "./content/tables.ts";
export { digestLines } from "./digest.ts";
export { renderFixReport, renderPatch } from "./fix.ts";
export {
  document as markdownDocument,
  inline as markdownText,
  table as markdownTable,
} from "./markdown/syntax.ts";
export { renderBlocks } from "./overview/blocks.ts";
export type {
  Block,
  Card,
  Listing,
  Meter,
  Overview,
  Pane,
  Passage,
  Table,
  Tone,
} from "./overview/overview.ts";
export { type OverviewFormat, renderOverview } from "./overview/render.ts";
