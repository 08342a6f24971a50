import type { Output, TestFailure } from "../check.ts";

const TEST = /^\s*--- FAIL: (\S+)/;
const PACKAGE_END = /^(ok|FAIL|\?)\s+(\S+)(.*)/;

/** Reads `go test`, which names each package after its tests. */
export function readGoTests({ stdout, stderr }: Output): TestFailure[] {
  const buildErrors = new Map(stderr.split(/^# /m).map((part) => [part.split(/\s/, 1)[0], part]));
  const failed: TestFailure[][] = [];
  let tests: TestFailure[] = [];
  let loose = "";
  for (const line of stdout.split("\n")) {
    const [, outcome, file, note = ""] = PACKAGE_END.exec(line) ?? [];
    const name = TEST.exec(line)?.[1];
    const last = tests.at(-1);
    if (file && line.includes("\t")) {
      const output = note.includes(" failed]") ? (buildErrors.get(file) ?? stderr) : loose;
      const named = tests.length > 0 ? withoutBareParents(tests) : [{ name: "", output }];
      if (outcome === "FAIL") failed.push(named.map((test) => ({ ...test, file })));
      [tests, loose] = [[], ""];
    } else if (name) tests.push({ name, output: "" });
    else if (line === "FAIL") continue;
    else if (last) last.output += `${line}\n`;
    else loose += `${line}\n`;
  }
  return failed.flat();
}

/** Drops each test that fails only because one of its subtests does. */
function withoutBareParents(tests: readonly TestFailure[]): TestFailure[] {
  return tests.filter(
    ({ name, output }, at) => output !== "" || !tests[at + 1]?.name.startsWith(`${name}/`),
  );
}
