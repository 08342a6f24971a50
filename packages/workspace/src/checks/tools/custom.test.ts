import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { runChecks } from "../checks.fixture.ts";

const PASSING = '<testsuite><testcase name="a"/></testsuite>';
const FAILING = '<testsuite><testcase name="b"><failure>No</failure></testcase></testsuite>';

function junit(name: string, command: string, more = {}) {
  return { name, command, format: "junit", report: `${name}/**/*.xml`, ...more };
}

test("a check runs for its paths, and only reports that it has just written count", async () => {
  using repository = createTempRepository({ "src/a.txt": "a\n", ".gitignore": "*.xml\n" });
  const old = ["again/a", "stale/a", "partly/a", "partly/b"].map((name) => [
    `${name}.xml`,
    PASSING,
  ]);
  repository.write({ "src/a.txt": "b\n", ...Object.fromEntries(old) });
  const results = await runChecks(repository, {
    custom: [
      junit("elsewhere", "exit 9", { paths: ["docs/", "*.py"] }),
      junit("again", `echo '${PASSING}' > again/a.xml`, { paths: ["src/"] }),
      junit("fails", `mkdir -p fails/m; echo '${FAILING}' > fails/m/b.xml; exit 1`),
      junit("stale", "true"),
      junit("partly", `echo '${PASSING}' > partly/a.xml`),
      junit("missing", "true"),
      junit("broken", "echo No such symbol; exit 1"),
      junit("crashes", `echo '${PASSING}'; exit 2`, { report: undefined }),
    ],
  });
  const incomplete = (name: string, problem: RegExp) => ({
    name,
    outcome: "incomplete",
    problem: expect.stringMatching(problem),
  });
  expect(results).toMatchObject([
    { name: "again", outcome: "passed" },
    { name: "fails", outcome: "failed", failedTests: [{ name: "b", output: "No" }] },
    incomplete("stale", /did not write stale\/a.xml/),
    incomplete("partly", /did not write partly\/b.xml/),
    incomplete("missing", /no report at missing/),
    { ...incomplete("broken", /no report.*No such symbol/), failedTests: [{ name: "" }] },
    incomplete("crashes", /exited with code 2/),
  ]);
});
