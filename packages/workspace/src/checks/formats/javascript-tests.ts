import { stripVTControlCharacters } from "node:util";
import type { TestFailure } from "../check.ts";
import { readNodeSpec, readTap } from "./node-test.ts";
import { type Section, splitSections } from "./sections.ts";

interface Runner {
  /** The line that ends a run, with the number of failed tests if there are any. */
  summary: RegExp;
  read(lines: readonly string[]): TestFailure[];
}

const RUNNERS: Runner[] = [
  { summary: /^# fail +(\d+)$/, read: readTap },
  { summary: /^ℹ fail (\d+)$/, read: readNodeSpec },
  { summary: /^ +Tests {2}(?:(\d+) failed)?/, read: readVitest },
  { summary: /^Tests: +(?:(\d+) failed)?/, read: readJest },
  { summary: /^ {2}(\d+) failing$/, read: readMocha },
];
const JEST_BAILED = /^Test Suites: .*\b(\d+) of (\d+) total/;
const VITEST_TALLY = /^ +(?:Test Files|Tests) {2}(.*) \((\d+)\)$/;

interface TestRuns {
  /** Empty unless every failure that the summaries count has a name. */
  tests: TestFailure[];
  /** How many runs of a known runner the output holds. */
  runs: number;
  stoppedEarly: boolean;
}

/** Reads the default output of node:test, Vitest, Jest and Mocha, however a script starts them. */
export function readJavaScriptTests(output: string): TestRuns {
  const lines = stripVTControlCharacters(output)
    .split("\n")
    .map((line) => line.trimEnd());
  const found = RUNNERS.map(({ summary, read }) => {
    const counts = lines.flatMap((line) => {
      const match = summary.exec(line);
      return match ? [Number(match[1] ?? 0)] : [];
    });
    const tests = counts.length > 0 ? read(lines) : [];
    return { tests, runs: counts.length, isWhole: tests.length >= sum(counts) };
  });
  return {
    tests: found.every(({ isWhole }) => isWhole) ? found.flatMap(({ tests }) => tests) : [],
    runs: sum(found.map(({ runs }) => runs)),
    stoppedEarly: lines.some(countsUnrunTests),
  };
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function countsUnrunTests(line: string): boolean {
  const [, ran, suites] = JEST_BAILED.exec(line) ?? [];
  if (ran) return Number(ran) + Number(/(\d+) skipped/.exec(line)?.[1] ?? 0) < Number(suites);
  const [, parts, total] = VITEST_TALLY.exec(line) ?? [];
  return sum((parts?.match(/\d+/g) ?? []).map(Number)) < Number(total ?? 0);
}

function readVitest(lines: readonly string[]): TestFailure[] {
  const sections = splitSections(
    lines,
    /^ FAIL {2}(.*)|^⎯+ (Unhandled Rejection|Uncaught Exception|Unhandled Error) ⎯/,
    /^⎯|^ Test Files /,
  );
  let output = "";
  // Tests with the same error are listed together, above one copy of it.
  return sections
    .toReversed()
    .map(({ heading: [, title, unhandled = ""], body }) => {
      output = body.join("\n") || output;
      if (title === undefined) return { name: unhandled, output };
      const [, project = "", rest = ""] = /^(\|.*?\| )?(.*)/.exec(title) ?? [];
      const [file = "", ...names] = rest.split(" > ");
      if (names.length === 0) return { file: file.split(" [ ")[0], name: "", output };
      return { file, name: project + names.join(" > "), output };
    })
    .reverse();
}

function readJest(lines: readonly string[]): TestFailure[] {
  const tests: TestFailure[] = [];
  let file: string | undefined;
  let isRepeat = false;
  const headings =
    /^ ?(?:FAIL|PASS) +(.*)|^ {2}● (.*)|^(Summary of all failing tests|Test Suites:)/;
  for (const { heading, body } of splitSections(lines, headings)) {
    const [, path, name, mark] = heading;
    if (mark) isRepeat = mark.startsWith("Summary");
    if (path) file = path.replace(/ \(\d[^()]*\)$/, "");
    if (!name || name === "Console" || isRepeat) continue;
    tests.push({
      file,
      name: name === "Test suite failed to run" ? "" : name,
      output: body.join("\n"),
    });
  }
  return tests;
}

function readMocha(lines: readonly string[]): TestFailure[] {
  const readFailure = ({ heading, body }: Section): TestFailure => {
    // The title takes a line for each suite, and ends with a colon.
    const all = [heading[1] ?? "", ...body];
    const end = all.findIndex((line, at) => line.endsWith(":") && !isDeeperTitle(all[at + 1], at));
    const titles = all.slice(0, end + 1).map((line) => line.trim());
    return {
      name: titles.join(" > ").slice(0, -1) || (all[0] ?? ""),
      output: all.slice(end + 1).join("\n"),
    };
  };
  return splitSections(lines, /^ {2}\d+ failing$/, /^ {2}\d+ passing /).flatMap(({ body }) =>
    splitSections(body, /^ {2}\d+\) (.*)/).map(readFailure),
  );
}

function isDeeperTitle(line: string | undefined, depth: number): boolean {
  return line?.search(/\S/) === 7 + 2 * depth;
}
