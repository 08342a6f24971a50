import type { RunDetail } from "@revtrace/core";
import { renderJson } from "../json.ts";
import { plainText } from "../text.ts";
import { lineMessage, markdownMessage } from "./message.ts";
import { listNotices, type Notice } from "./notices.ts";

const SEVERITIES: Record<Notice["severity"], string> = {
  critical: "ERROR",
  high: "ERROR",
  medium: "WARNING",
  low: "INFO",
  info: "INFO",
};

function toDiagnostic(notice: Notice): object {
  // With no columns, a range is whole lines and includes its last.
  const range = { start: { line: notice.line }, end: { line: notice.endLine } };
  return {
    // reviewdog posts the message as Markdown, unescaped.
    message: markdownMessage(notice),
    severity: SEVERITIES[notice.severity],
    code: { value: notice.rule },
    location: { path: notice.path, range },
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
