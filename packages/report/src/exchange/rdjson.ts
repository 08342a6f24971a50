import type { RunDetail } from "@revtrace/core";
import { renderJson } from "../json.ts";
import { inline } from "../markdown/syntax.ts";
import { plainText } from "../text.ts";
import { LEVELS, lineMessage, listNotices, markdownMessage, type Notice } from "./notices.ts";
import type { Place } from "./place.ts";

/** With no columns, a range is whole lines and includes its last. */
function toRange({ line, endLine }: Place): object {
  return { start: { line }, end: { line: endLine } };
}

function toDiagnostic(notice: Notice): object {
  const range = toRange(notice);
  const related = notice.related.map((place) => ({
    message: inline(place.title),
    location: { path: place.path, range: toRange(place) },
  }));
  return {
    // reviewdog posts the message as Markdown, unescaped.
    message: markdownMessage(notice),
    severity: LEVELS[notice.severity].rdjson,
    code: { value: notice.rule },
    location: { path: notice.path, range },
    related_locations: related.length > 0 ? related : undefined,
    suggestions: notice.replacement === null ? [] : [{ range, text: notice.replacement }],
    // What reviewdog prints when it posts nowhere.
    original_output: plainText(`${notice.path}:${notice.line}: ${lineMessage(notice)}`),
  };
}

/** reviewdog's diagnostic format. */
export function rdjsonReport(detail: RunDetail): string {
  const diagnostics = listNotices(detail).map(toDiagnostic);
  return renderJson({ source: { name: "Revtrace" }, diagnostics });
}
