import type { XmlElement } from "@rgrove/parse-xml";
import type { Remark, TestFailure, Verdict } from "../check.ts";
import { listChildren, parseLine, parseXmlIn } from "./xml.ts";

const SUITES = ["testsuites", "testsuite"];

export async function readJUnit(text: string): Promise<Verdict> {
  const suites = listSuites(await parseXmlIn(text, SUITES));
  const remarks: Remark[] = [];
  const failedTests: TestFailure[] = [];
  for (const suite of suites) {
    // A suite has a fault of its own when its setup fails.
    for (const test of [suite, ...listChildren(suite, "testcase")]) {
      // Node marks a test that is expected to fail as skipped too.
      const faults = listChildren(test, "failure", "error");
      if (faults.length === 0 || listChildren(test, "skipped").some(isExpectedFailure)) continue;
      const place = findLintedPlace(test, suite);
      if (place) remarks.push(...faults.map((fault) => toRemark(test, fault, place)));
      else failedTests.push(toFailure(test, suite, faults));
    }
  }
  const countsFaults = ({ attributes }: XmlElement): boolean =>
    Number(attributes.failures) > 0 || Number(attributes.errors) > 0;
  if (
    remarks.length + failedTests.length === 0 &&
    suites.some(countsFaults) &&
    !/<failure\b/.test(text)
  ) {
    throw new Error("It counts failures, and names none.");
  }
  return { remarks, failedTests };
}

function listSuites(suite: XmlElement): XmlElement[] {
  return [suite, ...listChildren(suite, ...SUITES).flatMap(listSuites)];
}

function isExpectedFailure({ attributes }: XmlElement): boolean {
  return attributes.type === "todo";
}

/** Linters such as golangci-lint and ruff write each diagnostic as a test, with its column. */
function findLintedPlace(
  { attributes }: XmlElement,
  suite: XmlElement,
): Pick<Remark, "path" | "line"> | undefined {
  const [, path, line] = /^(.+):(\d+):\d+$/.exec(attributes.classname ?? "") ?? [];
  if (path) return { path, line: parseLine(line) };
  if (attributes.column === undefined) return undefined;
  return { path: attributes.file ?? suite.attributes.name, line: parseLine(attributes.line) };
}

function toRemark(
  test: XmlElement,
  fault: XmlElement,
  place: Pick<Remark, "path" | "line">,
): Remark {
  return {
    ...place,
    rule: test.attributes.name,
    message: (fault.attributes.message ?? fault.text).replace(/^\S+:\d+:\d+: /, ""),
    severity: fault.attributes.type === "error" ? "high" : "medium",
    category: "correctness",
  };
}

function toFailure(test: XmlElement, suite: XmlElement, faults: XmlElement[]): TestFailure {
  const { name, classname, file = suite.attributes.file } = test.attributes;
  // Node gives every test the class "test".
  const group = classname === "test" ? suite.attributes.name : classname;
  const output = faults.flatMap(({ attributes: { message = "" }, text }) =>
    text.includes(message) ? text : [message, text],
  );
  return {
    file,
    name: [...new Set([group, name])].filter(Boolean).join(" > ") || "unnamed test",
    output: output.join("\n").trim(),
  };
}
