import type { AnnotationProperties } from "@actions/core";
import type { Finding, Severity } from "@revtrace/core";
import { compareSeverity, cutAfter } from "@revtrace/core/internal";
import { plainText } from "@revtrace/report";
import { describeOtherPlaces } from "@revtrace/report/internal";

export type Level = "error" | "warning" | "notice";
export type Tell = (level: Level, text: string) => void;

export interface Message {
  level: Level;
  text: string;
}

export interface Annotation {
  /** `info` is a line of the log alone. */
  level: Level | "info";
  text: string;
  place?: AnnotationProperties;
}

/** GitHub drops a step's further annotations without a word. */
const MAX_PER_LEVEL = 10;
const MAX_TITLE_CHARS = 200;
const MAX_TEXT_CHARS = 2000;

const LEVELS: Record<Severity, Level> = {
  critical: "error",
  high: "error",
  medium: "warning",
  low: "notice",
};

/** The Action's own messages come first, and then the findings that matter most. */
export function planAnnotations(messages: Message[], findings: readonly Finding[]): Annotation[] {
  const own = messages.map(({ level, text }) => ({ level, text: plainText(text) }));
  const all = [...own, ...findings.toSorted(byImportance).map(toAnnotation)];
  const isOver = Object.values(Object.groupBy(all, ({ level }) => level)).some(
    ({ length }) => length > MAX_PER_LEVEL,
  );
  if (isOver) {
    const text = `GitHub shows ${MAX_PER_LEVEL} annotations of each level. The log and the job summary have the rest.`;
    all.unshift({ level: "notice", text });
  }
  const counts = { error: 0, warning: 0, notice: 0 };
  return all.map((annotation: Message & Annotation) => {
    const { level, text, place } = annotation;
    if (++counts[level] <= MAX_PER_LEVEL) return annotation;
    const where = place ? `${place.file}: ${place.title}: ` : "";
    return { level: "info", text: plainText(`${level}: ${where}${text}`) };
  });
}

function byImportance(a: Finding, b: Finding): number {
  const isOld = ({ origin }: Finding): number => Number(origin === "pre_existing");
  return isOld(a) - isOld(b) || compareSeverity(a.severity, b.severity);
}

function toAnnotation(finding: Finding): Message & Annotation {
  const { severity, origin, verdict, side, line, endLine } = finding;
  const marks = [
    severity,
    ...(origin === "pre_existing" ? ["pre-existing"] : []),
    ...(verdict === "unverified" ? ["unverified"] : []),
    ...(side === "old" ? [`deleted line ${line}`] : []),
  ];
  const shown = (text: string, most: number): string => plainText(cutAfter(text, most));
  return {
    level: origin === "pre_existing" ? "notice" : LEVELS[severity],
    text: [finding.explanation, describeOtherPlaces(finding)]
      .filter(Boolean)
      .map((text) => shown(text, MAX_TEXT_CHARS))
      .join(" "),
    place: {
      title: shown(`(${marks.join(", ")}) ${finding.title}`, MAX_TITLE_CHARS),
      file: plainText(finding.path),
      // An annotation's lines are the head's, where a deleted one has no place.
      ...(side === "new" && { startLine: line, endLine }),
    },
  };
}
