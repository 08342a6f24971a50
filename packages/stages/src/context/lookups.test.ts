import { TeamRules } from "@revtrace/core";
import { describe, expect, test } from "vitest";
import { RunMasker } from "../change/mask-run.ts";
import { renderSnippets } from "../change/render-diff.ts";
import { compileRules } from "../shared/rules.ts";
import { callingOnce, startPushes, workspaceOf } from "../testing/pushes.ts";
import { looksLikeDefinition } from "./lookups/looks-like-definition.ts";
import { LOOKUPS, toLookupSources } from "./lookups.ts";
import { readableWorkspace } from "./readable-workspace.ts";

const TOKEN = `ghp_${"aB3x".repeat(9)}`;
const numbered = (count, write = (line) => `line ${line}`) =>
  Array.from({ length: count }, (_, at) => `${write(at + 1)}\n`).join("");

function withInstalled(workspace, installed) {
  return {
    ...workspace,
    readDependency: async (path) => (path in installed ? { path, text: installed[path] } : null),
    listDependency: async (name) => Object.keys(installed).filter((path) => path.includes(name)),
  };
}

async function look(name, args, { base = {}, head = base, installed = {}, ignore = [], ...more }) {
  const rules = compileRules(TeamRules.parse({ ignore }));
  const whole = { ...withInstalled(workspaceOf(base, head), installed), ...more };
  const services = { workspace: readableWorkspace(whole, rules), context: undefined, rules };
  const found = await LOOKUPS.get(name).find(args, toLookupSources(services, new RunMasker(whole)));
  return [renderSnippets(found.snippets), found.note].join("\n").trim();
}

describe("read_file", () => {
  test("stops at the end line, or at its limit", async () => {
    const read = (range) =>
      look("read_file", { path: "a.py", ...range }, { base: { "a.py": numbered(500) } });
    expect(await read({ start_line: 3, end_line: 4 })).toBe('From "a.py" line 3\n|line 3\n|line 4');
    expect(await read({ end_line: 400 })).toMatch(/line 200\nThe file goes on\.$/);
    expect(await read({ start_line: 499, end_line: 0 })).toMatch(/line 499\n\|line 500$/);
  });

  test("reads the base by the old path, masked, and says that it is the base", async () => {
    const sides = { base: { "old.py": `token = "${TOKEN}"\n` }, head: { "new.py": "x = 1\n" } };
    expect(await look("read_file", { path: "old.py", base: true }, sides)).toMatch(
      /^From "old\.py" line 1, in the base.*\n\|token = "\[REDACTED[^\]]*\]"$/,
    );
    expect(await look("read_file", { path: "new.py", base: true }, sides)).toContain("old path");
  });

  test("hides the base of a file that is ignored, or that the change encrypts", async () => {
    const base = { "private/plan.py": "May\n" };
    const args = { path: "x/../private/plan.py", base: true };
    expect(await look("read_file", args, { base, ignore: ["private/"] })).toMatch(/^Error/);
    const describeFile = async (_, side) => (side === "head" ? { kind: "filtered" } : undefined);
    expect(await look("read_file", args, { base, head: {}, describeFile })).toMatch(/^The file ex/);
  });
});

describe("search", () => {
  test("shows the lines around each hit, joined where they meet", async () => {
    const base = { "a.py": numbered(20, (line) => ([1, 4, 15].includes(line) ? "hit" : line)) };
    expect((await look("search", { text: "hit" }, { base })).replaceAll("\n", " ")).toBe(
      'From "a.py" line 1 |hit |2 |3 |hit |5 |6 Line 13 |13 |14 |hit |16 |17',
    );
  });

  test("puts production code first, however many other hits there are, and counts the rest", async () => {
    const base = {
      "README.md": numbered(200, () => "hit"),
      "a/cart.test.ts": "hit\n",
      "a/CartTest.java": "hit\n",
      "b/settings.yaml": "hit\n",
      "z/latest.ts": "hit\n",
    };
    const output = await look("search", { text: "hit" }, { base });
    expect(output.match(/(?<=From ")[^"]+/g)).toEqual([
      "z/latest.ts",
      "b/settings.yaml",
      "a/cart.test.ts",
      "a/CartTest.java",
      "README.md",
    ]);
    expect(output).toContain("Matches not shown: at least 75;");
  });

  test("neither counts a match inside a secret, nor shows one beside a hit", async () => {
    const base = {
      "a.py": `x = "aB3"\ntoken = "${TOKEN}"\n${numbered(27, () => "aB3")}`,
      "b.py": `token = "${TOKEN}"\n`,
    };
    const output = await look("search", { text: "aB3" }, { base });
    expect(output).toContain("Matches not shown: 3;");
    expect(output).not.toMatch(/aB3x|b\.py/);
  });
});

describe("find_definition, with no parser", () => {
  const base = { "a.swift": "let x = tax(1)\n", "b.md": "func tax(of) is ours\n" };

  test("shows the definition, and none of the uses", async () => {
    const head = { ...base, "z.swift": "func tax(_ n: Int) {\n  n * 2\n}\n" };
    const output = await look("find_definition", { name: "Cart.tax()" }, { head });
    expect(output).toMatch(/^From "z\.swift" line 1\n.*\n\| {2}n \* 2\n\|\}\n[^|]*$/);
  });

  test("says when there are only uses", async () => {
    expect(await look("find_definition", { name: "tax" }, { base })).toMatch(/^No definition/);
  });

  test.each([
    "  def self.tax(amount)",
    "func (c *Cart) tax() int {",
    "pub(crate) async fn tax<T>(n: T) {",
    "export const tax = (n) => n;",
    "    public static List<int> tax(int n)",
    "static char *tax(int n) {",
    "int Cart::tax(int n) const",
    "#define tax(n) (n)",
    "# define tax 1",
    "struct tax {",
    "class tax extends Base {",
    "local function M.tax(n)",
    "tax() {",
    "tax = 0.2",
    "CREATE TABLE tax (",
  ])("takes for a definition: %s", (line) => expect(looksLikeDefinition(line, "tax")).toBe(true));

  test.each([
    "tax(1)",
    "  return tax(n)",
    "  let total = tax(n)",
    "  Cart::tax(n)",
    "  } else if tax(n) {",
    "  items.tax(n) {",
    "  struct tax *next;",
    "void pay(const tax& due) {",
    "int tax(int n);",
    "struct tax;",
    "import type tax from 'tax'",
    "// the function tax is slow",
    "    tax = tax,",
    "tax == 1",
    "def taxes(n):",
  ])("takes for a use: %s", (line) => expect(looksLikeDefinition(line, "tax")).toBe(false));
});

describe("an installed dependency", () => {
  const path = "node_modules/pad/index.js";
  const installed = { [path]: `const token = "${TOKEN}";\nfunction pad() {}\n` };

  test("is read and searched with its secrets masked", async () => {
    const masked = /REDACTED.*function pad.*installed here/s;
    expect(await look("read_file", { path }, { installed })).toMatch(masked);
    const search = (text, name = "pad") => look("search", { text, package: name }, { installed });
    expect(await search("pad(")).toMatch(masked);
    expect(await search("aB3x")).toMatch(/^No matches/);
    expect(await search("pad(", "other")).toContain("not at hand");
  });

  test("is hidden where the config ignores it", async () => {
    const place = { installed, ignore: ["node_modules/"] };
    expect(await look("read_file", { path }, place)).toMatch(/^Error/);
    expect(await look("search", { text: "pad(", package: "pad" }, place)).toMatch(/^No matches/);
  });

  test("that has changed reopens a review which read it", async () => {
    const push = await startPushes();
    const edits = { "a.js": "pad();\n" };
    const script = { logic: callingOnce("read_file", { path }) };
    const review = async (files) => {
      const workspace = withInstalled(workspaceOf({}, edits), files);
      return (await push({ base: {}, edits, script, workspace })).coverage["a.js"];
    };
    await review(installed);
    expect(await review(installed)).toBe("reused");
    expect(await review({ [path]: "function pad(width) {}\n" })).toBe("reviewed");
  });
});
