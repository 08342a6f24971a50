import type { RunDetail } from "@revtrace/core";
import { renderJson } from "../json.ts";
import { escapeCiCommands } from "../text.ts";
import { LEVELS, lineMessage, listNotices } from "./notices.ts";

/** GitLab's Code Quality report. */
export function codeQualityReport(detail: RunDetail): string {
  return renderJson(
    listNotices(detail).map((notice) => ({
      description: escapeCiCommands(lineMessage(notice)),
      check_name: `revtrace/${notice.rule}`,
      fingerprint: notice.fingerprint,
      severity: LEVELS[notice.severity].gitlab,
      location: { path: notice.path, lines: { begin: notice.line, end: notice.endLine } },
    })),
  );
}
