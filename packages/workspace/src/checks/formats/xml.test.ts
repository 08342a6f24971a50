import { describe, expect, test } from "vitest";
import { readCheckstyle } from "./checkstyle.ts";
import { readJUnit } from "./junit.ts";

describe("Checkstyle XML", () => {
  test("is found among a tool's other lines", async () => {
    const { remarks } = await readCheckstyle(`Starting
<?xml version="1.0"?><checkstyle version="5.0"><file name="a.java">
<error line="3" severity="error" message="x &lt; y" source="com.puppycrawl.tools.checkstyle.checks.MagicCheck"/>
<error line="0" severity="warning" message="Whole file"/><error line="4" severity="ignore" message="Off"/>
</file></checkstyle>
2 issues:`);
    expect(remarks).toMatchObject([
      { path: "a.java", line: 3, severity: "high", message: "x < y", rule: "MagicCheck" },
      { line: undefined, severity: "medium" },
    ]);
    expect(await readCheckstyle('<checkstyle version="8"/>')).toEqual({ remarks: [] });
  });

  test.each([
    ["", /no <checkstyle>/],
    ["<testsuites/>", /no <checkstyle>/],
    ['<checkstyle><file name="a">', /cut off/],
    ["<checkstyle></checkstyle><checkstyle><file", /cut off/],
    ["<checkstyle/><checkstyle></checkstyle>", /Extra content/],
    ['<!DOCTYPE c [<!ENTITY a "b">]><checkstyle>&a;</checkstyle>', /entity isn't defined/],
    ["<checkstyle><file><exception>Bad token</exception></file></checkstyle>", /Bad token/],
  ])("is never clean for %j", async (text, message) => {
    await expect(readCheckstyle(text)).rejects.toThrow(message);
  });
});

describe("JUnit XML", () => {
  test("names the tests that failed, at any depth", async () => {
    const { failedTests } =
      await readJUnit(`<testsuites><testsuite name="all"><testsuite name="Cart">
<testcase name="adds" classname="shop.Cart" file="t/Cart.php" line="9"><failure message="3 is not 4"><![CDATA[\u001B[31mat Cart:9\u0000]]></failure></testcase>
<testcase name="loads" classname="test"><error>Boom&#27;</error></testcase>
<testcase name="passes"/><testcase name="off"><skipped/></testcase>
<testcase name="flaky"><flakyFailure message="once"/></testcase>
<testcase name="later"><skipped type="todo"/><failure/></testcase>
</testsuite></testsuite></testsuites>`);
    expect(failedTests).toEqual([
      { file: "t/Cart.php", name: "shop.Cart > adds", output: "3 is not 4\nat Cart:9" },
      { name: "Cart > loads", output: "Boom" },
    ]);
  });

  test("from a linter gives diagnostics", async () => {
    const verdict = await readJUnit(`<testsuite name="a.py">
<testcase name="errcheck" classname="a.go:7:2"><failure message="a.go:7:2: Unchecked"/></testcase>
<testcase name="org.ruff.F401" classname="a" line="1" column="8"><failure message="Unused"/></testcase>
</testsuite>`);
    expect(verdict).toMatchObject({
      failedTests: [],
      remarks: [
        { path: "a.go", line: 7, rule: "errcheck", message: "Unchecked" },
        { path: "a.py", line: 1 },
      ],
    });
  });

  test("that only counts its failures is not clean", async () => {
    await expect(readJUnit('<testsuite errors="1"/>')).rejects.toThrow(/counts failures/);
  });
});
