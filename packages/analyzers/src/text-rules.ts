import type { Analyzer, Defect, Diagnostic, FileDiff } from "@revtrace/core";
import type { SideLine } from "@revtrace/core/internal";
import { capRepeats } from "./limit.ts";
import { changedLines, withoutMoved } from "./sides.ts";

// `=======` alone is no evidence: it also underlines a heading.
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: (?![<>])|$)/;
const DIRECTION_CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/u;
const PROSE_FILE =
  /\.(?:md|txt|rst|po|arb|ftl|xlf|xliff|strings|srt)$|(?:locales?|i18n)\/.*\.json$/i;

const CONFLICT: Defect = {
  severity: "high",
  category: "correctness",
  pattern: "conflict_marker",
  title: "Merge conflict left unresolved",
  explanation:
    "Git wrote this marker during a merge, and it was committed. Whatever reads the file will " +
    "fail on it or take both sides. Keep the right side and delete the markers.",
  suggestion: null,
};

/** Rules that hold for any text file. */
export const textAnalyzer: Analyzer = {
  name: "text",
  analyze: async (files) => ({ diagnostics: capRepeats(files.flatMap(diagnose)), notes: [] }),
};

function diagnose({ path, hunks }: FileDiff): Diagnostic[] {
  const newLines = (matches: (text: string) => boolean): SideLine[] =>
    withoutMoved(
      changedLines(hunks, "new", matches),
      changedLines(hunks, "old", matches),
      ({ text }) => text.trim(),
    );
  const at = ({ number }: SideLine, defect: Defect): Diagnostic => {
    return { path, line: number, endLine: number, side: "new", ...defect };
  };

  // One finding for each conflict: a closing marker counts only when its opening one is gone.
  const conflicts = newLines((text) => CONFLICT_MARKER.test(text)).filter(
    ({ text }, index, markers) => text.startsWith("<") || !markers[index - 1]?.text.startsWith("<"),
  );
  // Right-to-left prose needs these characters. Code does not, whatever stands beside them.
  const isProse = PROSE_FILE.test(path);
  const reordered = newLines(
    (text) => text.search(DIRECTION_CONTROLS) >= 0 && !(isProse && RIGHT_TO_LEFT.test(text)),
  );
  return [
    ...conflicts.map((line) => at(line, CONFLICT)),
    ...reordered.map((line) => at(line, directionDefect(line.text))),
  ];
}

function directionDefect(text: string): Defect {
  const names = [...new Set(text.match(DIRECTION_CONTROLS))].map(
    (control) => `U+${control.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return {
    severity: "high",
    category: "security",
    pattern: "bidi_control",
    title: "Invisible characters reorder this line",
    explanation:
      `The line holds ${names.join(", ")}, which makes an editor show it in another order than ` +
      "the one a compiler reads, so code can pass for a comment or a string. Delete the " +
      "characters, or write them as escapes.",
    suggestion: null,
  };
}
