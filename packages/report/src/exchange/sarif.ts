import type { Report, RunDetail } from "@revtrace/core";
import { holdsMask } from "@revtrace/core/internal";
import { renderJson } from "../json.ts";
import { escapeCiCommands, phrase } from "../text.ts";
import { LEVELS, lineMessage, listNotices, markdownMessage, type Notice } from "./notices.ts";

const RULES: Record<Notice["rule"], [name: string, description: string]> = {
  security: ["Security defect", "The code may expose data or give an attacker control."],
  correctness: ["Correctness defect", "The code may not do what it is meant to."],
  performance: ["Performance defect", "The code may waste time or memory."],
  testing: ["Testing defect", "A test is missing, weakened or wrong."],
  maintainability: ["Maintainability defect", "The code is likely to cause mistakes later."],
  incomplete_review: [
    "Incomplete review",
    "Revtrace did not finish, so the change may have defects that are not listed.",
  ],
};

/** In a SARIF message, `{0}` is a placeholder. */
const withoutPlaceholders = (text: string): string => text.replace(/[{}]/g, "$&$&");

/** Even in a plain message, `[text](target)` is a link. */
function plainMessage(line: string): { text: string } {
  const unlinked = line.replace(/\\*[[\]]|\\+/g, (run) =>
    run.endsWith("\\") ? run : run.replace(/./g, "\\$&"),
  );
  return { text: escapeCiCommands(withoutPlaceholders(unlinked)) };
}

function toArtifactLocation(path: string): object {
  const uri = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return path.startsWith("/") ? { uri: `file://${uri}` } : { uri, uriBaseId: "%SRCROOT%" };
}

function toLocation(path: string, region?: object): object {
  return { physicalLocation: { artifactLocation: toArtifactLocation(path), region } };
}

/** With no end column, a region runs to the end of its last line. */
function toRegion({ line, endLine, lines }: Notice): object {
  const last = lines.at(-1);
  const isKnown = last?.newLine === endLine && !holdsMask(last.text);
  const endColumn = isKnown ? last.text.length + 1 : undefined;
  return { startLine: line, startColumn: 1, endLine, endColumn };
}

function toFixes(notice: Notice): object[] | undefined {
  const { path, endLine, lines, replacement } = notice;
  if (replacement === null) return undefined;
  const lineEnd = lines.some(({ ending }) => ending === "crlf") ? "\r\n" : "\n";
  // A deletion takes the last line's end with it, if there is one.
  const takesLineEnd = replacement === "" && lines.at(-1)?.ending !== "none";
  const change = {
    deletedRegion: {
      ...toRegion(notice),
      ...(takesLineEnd && { endLine: endLine + 1, endColumn: 1 }),
    },
    insertedContent: { text: replacement.replaceAll("\n", lineEnd) },
  };
  return [
    { artifactChanges: [{ artifactLocation: toArtifactLocation(path), replacements: [change] }] },
  ];
}

function toRelatedLocations({ related }: Notice): object[] | undefined {
  if (related.length === 0) return undefined;
  return related.map(({ path, line, endLine, title }, at) => ({
    id: at + 1,
    message: plainMessage(phrase(title)),
    ...toLocation(path, { startLine: line, endLine }),
  }));
}

function toResult(notice: Notice): object {
  const { severity, origin, verdict, pattern, source } = notice.finding ?? {};
  return {
    ruleId: notice.rule,
    level: LEVELS[notice.severity].sarif,
    message: {
      ...plainMessage(lineMessage(notice)),
      markdown: withoutPlaceholders(markdownMessage(notice)),
    },
    locations: [toLocation(notice.path, toRegion(notice))],
    relatedLocations: toRelatedLocations(notice),
    // GitHub's upload action adds the key that GitHub reads, and warns of any other value under it.
    partialFingerprints: { "revtrace/v1": notice.fingerprint },
    fixes: toFixes(notice),
    properties: { severity, origin, verdict, pattern, source },
  };
}

function toInvocation({ status, reasons, warnings, files }: Report): object {
  const notification = (level: string, text: string): object => {
    return { level, message: plainMessage(phrase(text)) };
  };
  const failed = files.filter(({ coverage }) => coverage === "failed");
  return {
    // GitHub may discard a log that says false, and with it the result that tells of the gap.
    executionSuccessful: true,
    toolExecutionNotifications: [
      ...(status === "success" ? [] : reasons.map((reason) => notification("error", reason))),
      ...failed.map(({ path, reason }) => ({
        ...notification("error", `Not reviewed. ${reason ?? ""}`),
        locations: [toLocation(path)],
      })),
      ...warnings.map((warning) => notification("warning", warning)),
    ],
  };
}

/** SARIF 2.1.0, with the fields that GitHub's code scanning requires. */
export function sarifReport(detail: RunDetail): string {
  const { runId, status, passed, headline } = detail.report;
  const rules = Object.entries(RULES).map(([id, [name, text]]) => {
    return { id, shortDescription: { text: name }, fullDescription: { text }, help: { text } };
  });
  const run = {
    tool: { driver: { name: "Revtrace", rules } },
    invocations: [toInvocation(detail.report)],
    columnKind: "utf16CodeUnits",
    results: listNotices(detail).map(toResult),
    properties: { runId, status, passed, headline },
  };
  const $schema = "https://json.schemastore.org/sarif-2.1.0.json";
  return renderJson({ $schema, version: "2.1.0", runs: [run] });
}
