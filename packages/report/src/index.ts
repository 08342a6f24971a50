export { formatCost, formatDuration, formatTokens } from "./amounts.ts";
export { renderFindingComment, renderFixedNote } from "./comment/finding.ts";
export { type CommentSummary, renderSummaryComment, type SummaryEntry } from "./comment/summary.ts";
export type { Column } from "./content/tables.ts";
export { renderFixReport, renderPatch } from "./fix.ts";
export { renderJson } from "./json.ts";
export {
  document as markdownDocument,
  inline as markdownText,
  table as markdownTable,
} from "./markdown/syntax.ts";
export { Format, renderReport } from "./render.ts";
export { renderPlan } from "./render-plan.ts";
export type { TerminalOptions } from "./terminal/screen.ts";
export { renderTable } from "./terminal/table.ts";
export { renderTimeline } from "./terminal/timeline.ts";
export { plainText } from "./text.ts";
export { type Timeline, type TimelineRow, timelineOf } from "./timeline.ts";
