import type { TestFailure } from "../check.ts";
import { splitSections } from "./sections.ts";

const POSITION = /:\d+:\d+$/;

/** The suites around the current line, by their indentation. */
class Suites {
  readonly #open: { indent: number; name: string }[] = [];

  enter(indent: number, name: string): void {
    this.leave(indent);
    this.#open.push({ indent, name });
  }

  /** The full name of the test that ends here. */
  leave(indent: number, name = ""): string {
    while ((this.#open.at(-1)?.indent ?? -1) >= indent) this.#open.pop();
    return [...this.#open.map((suite) => suite.name), name].join(" > ");
  }
}

/** A file that dies outside any test is reported as a test with the file's name. */
function describeFailure(
  location: string | undefined,
  name: string,
  output: string,
  printed: string,
): TestFailure {
  const file = location?.replace(POSITION, "");
  const isFile =
    file &&
    location?.endsWith(":1:1") &&
    /\.[cm]?[jt]sx?$/.test(name) &&
    (file.endsWith(name) || name.endsWith(file));
  return isFile ? { file, name: "", output: printed || output } : { file, name, output };
}

export function readTap(lines: readonly string[]): TestFailure[] {
  const tests: TestFailure[] = [];
  const suites = new Suites();
  let comments = "";
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const indent = line.search(/\S/);
    const subtest = /^ *# Subtest: (.*)/.exec(line)?.[1];
    const [, outcome, title = ""] = /^ *(not ok|ok) \d+(?: -)? ?(.*)/.exec(line) ?? [];
    if (subtest !== undefined) suites.enter(indent, subtest);
    else if (line.startsWith("# ")) comments += `${line.slice(2)}\n`;
    if (!outcome) continue;
    // The details may quote anything, other TAP included.
    const margin = " ".repeat(indent + 2);
    const details: string[] = [];
    if (lines[at + 1] === `${margin}---`) {
      for (at += 2; at < lines.length && lines[at] !== `${margin}...`; at++) {
        details.push(lines[at]?.slice(margin.length) ?? "");
      }
    }
    const name = suites.leave(indent, title).replace(/\\([#\\])/g, "$1");
    const output = details.join("\n");
    const counts =
      !/ # (?:TODO|SKIP)\b/.test(title) && !/^failureType: 'subtestsFailed'/m.test(output);
    if (outcome === "not ok" && counts) {
      tests.push(
        describeFailure(/^location: ['"](.*)['"]$/m.exec(output)?.[1], name, output, comments),
      );
    }
    comments = "";
  }
  return tests;
}

interface Listed {
  name: string;
  /** What was printed since the test before. */
  printed: string;
}

/** The list at the end has each failure's file and error, and the tree above it has its suites. */
export function readNodeSpec(lines: readonly string[]): TestFailure[] {
  const listed = readSpecTree(lines);
  return splitSections(lines, /^test at (.*:\d+:\d+)$/, /^[✔▶ℹ] /).flatMap(({ heading, body }) => {
    const [first = "", ...rest] = body;
    if (!/^[✖⚠] /.test(first) || / # (?:TODO|SKIP)\b/.test(first) || first.startsWith("⚠"))
      return [];
    const title = withoutDuration(first.slice(2));
    const { name = title, printed = "" } = listed.get(title)?.pop() ?? {};
    const output = rest.filter((line) => line.startsWith("  ")).join("\n");
    return [describeFailure(heading[1], name, output, printed)];
  });
}

/** The failed tests that have each title, the last one first. */
function readSpecTree(lines: readonly string[]): Map<string, Listed[]> {
  const listed: [string, Listed][] = [];
  const suites = new Suites();
  let printed = "";
  let lastFailedIndent = 0;
  let inList = false;
  for (const line of lines) {
    const [, margin = "", mark, rest = ""] = /^( *)([▶✔✖﹣]) (.*)/.exec(line) ?? [];
    if (!mark) {
      printed += `${line}\n`;
      continue;
    }
    const title = withoutDuration(rest);
    if (line === "✖ failing tests:") inList = true;
    else if (mark !== "✖") inList = false;
    if (mark === "▶") suites.enter(margin.length, title);
    else if (mark === "✖" && !inList) {
      const name = suites.leave(margin.length, title);
      // A suite's own line follows those of its failed tests.
      if (margin.length >= lastFailedIndent) listed.push([title, { name, printed }]);
      lastFailedIndent = margin.length;
    } else suites.leave(margin.length);
    printed = "";
  }
  const byTitle = Map.groupBy(listed.reverse(), ([title]) => title);
  return new Map([...byTitle].map(([title, pairs]) => [title, pairs.map(([, test]) => test)]));
}

function withoutDuration(title: string): string {
  return title.replace(/ \([\d.]+ms\)$/, "");
}
