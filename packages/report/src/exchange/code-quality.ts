import type { RunDetail } from "@revtrace/core";
import { renderJson } from "../json.ts";
import { escapeCiCommands } from "../text.ts";
import { lineMessage } from "./message.ts";
import { listNotices, type Notice } from "./notices.ts";

const SEVERITIES: Record<Notice["severity"], string> = {
  critical: "blocker",
  high: "critical",
  medium: "major",
  low: "minor",
  info: "info",
};

/** GitLab's Code Quality report. */
export function codeQualityReport(detail: RunDetail): string {
  return renderJson(
    listNotices(detail).map((notice) => ({
      description: escapeCiCommands(lineMessage(notice)),
      check_name: `revtrace/${notice.rule}`,
      fingerprint: notice.fingerprint,
      severity: SEVERITIES[notice.severity],
      location: { path: notice.path, lines: { begin: notice.line, end: notice.endLine } },
    })),
  );
}
