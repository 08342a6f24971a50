import { type Finding, listPlaces, type Place } from "@revtrace/core";
import { formatCount, formatList } from "@revtrace/core/internal";
import { formatLines } from "../content/outcome.ts";
import { hasPartialSuggestion, PARTIAL_SUGGESTION_NOTE } from "../content/places.ts";
import { cutAround, phrase } from "../text.ts";
import { field, isVerbatim, quote, quoteIfOdd } from "./syntax.ts";

const MAX_CODE_LINES = 12;
const MAX_CODE_CHARS = 240;
const MAX_REPLACEMENT_CHARS = 20_000;

function describePlace({ path, line, endLine, side }: Place): string {
  const place = `${quoteIfOdd(path)}:${line}${endLine > line ? `-${endLine}` : ""}`;
  return side === "old" ? `${place} (deleted code, numbered as before the change)` : place;
}

function listMarks({ severity, category, verdict, origin, advice }: Place): string {
  const marks = [
    verdict === "unverified" && "unverified",
    origin === "pre_existing" && "pre-existing",
    advice && "advice",
  ];
  return [severity, category, ...marks].filter(Boolean).join(", ");
}

/** Lines behind a sign, as they are. If one can't be printed so, all become JSON strings. */
function codeBlock(name: string, sign: string, lines: string[]): string[] {
  return lines.every(isVerbatim)
    ? [`${name}:`, ...lines.map((line) => sign + line)]
    : [`${name} (each line is a JSON string):`, ...lines.map((line) => sign + quote(line))];
}

/** The code only shows the way, so unlike a replacement it may be shortened. */
function evidenceLines({ evidence }: Place): string[] {
  if (evidence === "") return [];
  const lines = evidence.split("\n");
  const shown = lines.slice(0, MAX_CODE_LINES).map((line) => cutAround(line, MAX_CODE_CHARS));
  return codeBlock(shown.join("\n") === evidence ? "code" : "code, shortened", "|", shown);
}

function replacementLines(place: Place): string[] {
  const { suggestion } = place;
  if (suggestion === null) return [];
  if (suggestion === "") return [`delete ${formatLines(place)}`];
  const name = `replace ${formatLines(place)} with`;
  if (suggestion.length > MAX_REPLACEMENT_CHARS) {
    return [
      `${name} the JSON report's suggestion, of ${formatCount(suggestion.length, "character")}`,
    ];
  }
  return codeBlock(name, "+", suggestion.replace(/\n$/, "").split("\n"));
}

/** Each replacement is for the code as it is, so two of the same line can't both be made. */
export function clashLines(finding: Finding, all: readonly Finding[]): string[] {
  const listReplaced = (one: Finding): Place[] =>
    listPlaces(one).filter(({ suggestion }) => suggestion !== null);
  const own = listReplaced(finding);
  const overlapsOwn = ({ path, line, endLine }: Place): boolean =>
    own.some((place) => place.path === path && place.line <= endLine && line <= place.endLine);
  const ids = all
    .filter((other) => other !== finding && listReplaced(other).some(overlapsOwn))
    .map(({ id }) => id);
  if (ids.length === 0) return [];
  return field(
    "note",
    `Its replacement overlaps that of ${formatList(ids)}. Make one edit for all.`,
  );
}

export function findingLines(finding: Finding): string[] {
  const [, ...others] = listPlaces(finding);
  return [
    `finding ${phrase(finding.id)}: ${listMarks(finding)}`,
    `at: ${describePlace(finding)}`,
    ...field("title", finding.title),
    ...field("explanation", finding.explanation),
    ...evidenceLines(finding),
    ...replacementLines(finding),
    ...field("note", hasPartialSuggestion(finding) ? PARTIAL_SUGGESTION_NOTE : null),
    ...others.flatMap((place) => [
      `also at: ${describePlace(place)}${listMarks(place) === listMarks(finding) ? "" : ` (${listMarks(place)})`}`,
      ...(place.title === finding.title ? [] : field("title", place.title)),
      ...evidenceLines(place),
      ...replacementLines(place),
    ]),
  ];
}
