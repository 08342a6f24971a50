import { posix } from "node:path";
import type { Defect, FileDiff, Finding, Location } from "@revtrace/core";
import {
  compareSeverity,
  cutAfter,
  findLanguage,
  formatCount,
  isChanged,
  listLines,
} from "@revtrace/core/internal";
import { hashJson } from "../../shared/digest.ts";
import { placeFinding } from "../place.ts";
import { type CheckSummary, type Fault, isWholeSuite, nameFault } from "./compare.ts";

const ID_LENGTH = 12;
/** Under what a comment's marker keeps of a title. */
const MAX_TITLE_CHARS = 140;
const MAX_NAME_CHARS = 80;
const MAX_LISTED = 500;
const MAX_QUOTED_LINES = 12;
const TEST_PATH = /(?:^|[/._-])(?:tests?|specs?|__tests__)[/._-]/;
const COMMENT_OR_BLANK = /^\s*(?:$|#|\/[/*]|\*)/;

/** One finding for the tests that a change breaks, and one for errors outside its lines. */
export function reportBroken(
  check: string,
  broken: readonly Fault[],
  files: readonly FileDiff[],
): Finding[] {
  const byPattern = Map.groupBy(broken, ({ diagnostic }) =>
    diagnostic ? "error_outside_change" : "failing_test",
  );
  return [...byPattern].map(([pattern, unsorted]) => {
    const faults = unsorted.toSorted((a, b) => nameFault(a).localeCompare(nameFault(b), "en"));
    const location = chooseLocation(faults, files);
    const file = files.find(({ path }) => path === location.path);
    const severities = faults.map(({ diagnostic }) => diagnostic?.severity ?? "high");
    const defect: Defect = {
      severity: severities.sort(compareSeverity)[0] ?? "high",
      category: "correctness",
      title: writeTitle(check, faults),
      explanation: explain(check, faults),
      suggestion: null,
      pattern,
    };
    const finding = placeFinding(file, location, defect, { source: check, verdict: "verified" });
    // The line is only a guess, so what fails makes the id.
    const id = hashJson([check, pattern, faults.map(nameFault)]).slice(0, ID_LENGTH);
    return { ...finding, id };
  });
}

/** Whether a finding of broken tests names one that fails in these checks. */
export function isStillBroken(finding: Finding, checks: readonly CheckSummary[]): boolean {
  if (finding.pattern !== "failing_test") return false;
  const faults = checks.find(({ name }) => name === finding.source)?.faults ?? [];
  const lines = new Set(finding.explanation.split("\n"));
  return faults.some((fault) => isWholeSuite(fault) || lines.has(`- ${nameFault(fault)}`));
}

/** Dismissals match by title, so each set of failures needs a title of its own. */
function writeTitle(check: string, faults: readonly Fault[]): string {
  const start = `The change breaks ${check}`;
  const names = faults.map(nameFault);
  const marks = faults.map((it) => (isWholeSuite(it) ? it.digest : nameFault(it)));
  const tag = hashJson(marks).slice(0, 6);
  if (faults.some(isWholeSuite)) return `${start} [${tag}]`;
  const all = `${start}: ${names.join(", ")}`;
  if (all.length <= MAX_TITLE_CHARS) return all;
  const more = names.length > 1 ? ` and ${formatCount(names.length - 1, "other")}` : "";
  return `${start} [${tag}]: ${cutAfter(names[0] ?? "", MAX_NAME_CHARS)}${more}`;
}

function explain(check: string, faults: readonly Fault[]): string {
  const [first] = faults;
  const lines = first?.diagnostic ? [] : (first?.output.split("\n") ?? []);
  const telling = lines.filter((line) => !/node:internal|node_modules\//.test(line));
  const quote = telling.length > 0 ? `\n\n${telling.slice(0, MAX_QUOTED_LINES).join("\n")}` : "";
  if (first && isWholeSuite(first))
    return `With the change ${check} fails as a whole, which it doesn't on the base.${quote}`;
  const items = faults
    .slice(0, MAX_LISTED)
    .map((fault) =>
      fault.diagnostic
        ? `- ${fault.file}:${fault.diagnostic.line}: ${fault.output}`
        : `- ${nameFault(fault)}`,
    );
  if (faults.length > MAX_LISTED)
    items.push(`- and ${formatCount(faults.length - MAX_LISTED, "other")}`);
  return `With the change ${check} has failures that the base doesn't have:\n${items.join("\n")}${quote && `\n\nThe first says:${quote}`}`;
}

/** The changed line that a trace names, or else a line of the likeliest file. */
function chooseLocation(faults: readonly Fault[], files: readonly FileDiff[]): Location {
  const text = faults
    .slice(0, MAX_LISTED)
    .map(({ file, diagnostic, output }) => `${file}:${diagnostic?.line ?? ""}\n${output}`)
    .join("\n");
  const frames = Map.groupBy(readFrames(text), ({ path }) => posix.basename(path));
  const words = new Set(text.split(/[^A-Za-z\d]+/));
  const folders = new Set(faults.map(({ file }) => file?.split("/")[0]));
  const candidates = files.map((file) => {
    const { path, previousPath } = file;
    const named = (frames.get(posix.basename(path)) ?? []).filter((it) =>
      `/${path}`.endsWith(`/${it.path}`),
    );
    const lines = listLines(file).filter(isChanged);
    const addedLines = new Set(lines.map(({ newLine }) => newLine));
    const traced = named.find(({ line }) => addedLines.has(line))?.line;
    const code = lines.filter((line) => !COMMENT_OR_BLANK.test(line.text));
    const best = code.find(({ kind }) => kind === "added") ?? code[0] ?? lines[0];
    const line = traced ?? best?.newLine ?? best?.oldLine ?? 1;
    const isOld = !traced && (best ? best.kind === "deleted" : file.change === "deleted");
    const stem = posix.parse(previousPath ?? path).name;
    // From the strongest sign to the weakest.
    const signs = [
      traced !== undefined,
      !TEST_PATH.test(path) && stem.split(/[^A-Za-z\d]+/).every((word) => words.has(word)),
      ![undefined, "css"].includes(findLanguage(path)?.family) && code.length > 0,
      !TEST_PATH.test(path),
      folders.has(path.split("/")[0]),
      file.change !== "added",
    ];
    const location: Location = { path, line, endLine: line, side: isOld ? "old" : "new" };
    return { location, score: signs.reduce((score, sign) => score * 2 + Number(sign), 0) };
  });
  return candidates.reduce((best, next) => (next.score > best.score ? next : best)).location;
}

function readFrames(text: string): { path: string; line: number }[] {
  return text
    .replaceAll('", line ', ":")
    .split(/[\s'"()]+/)
    .flatMap((word) => {
      const [path = "", line] = word.split(":");
      return Number(line) > 0 ? [{ path: path.replace(/^\.\//, ""), line: Number(line) }] : [];
    });
}
