import { expect, it } from "vitest";
import { fileDiff } from "../sample.fixture.ts";
import { createHighlight } from "./highlight.ts";

const highlight = createHighlight();

/** A letter for each line: `s` if it starts in a string, `c` in a comment, and else `.`. */
function classify(path, start, text) {
  const rows = text.split("\n").map((line) => ` ${line}`);
  return highlight(path, fileDiff(path, start, rows).hunks[0].lines)
    .map(({ markup }) => /^\s*<span class="hljs-(s(?=tring)|c(?=omment))/.exec(markup)?.[1] ?? ".")
    .join("");
}

it.each([
  ["a.py", '    Returns:\n      the total\n    """\n    x = 1\n    return x', "sss.."],
  ["a.py", '    of a cart."""\n    return 1\ndef b():\n    """Another\n    one', "s..ss"],
  ["a.py", '    """\n    return 1\ndef b():\n    """\n    More', "s..ss"],
  ["a.py", '    """\n    x = 1\n    return x', "s.."],
  ["a.ts", "  WHERE id = 1\n`;\nconst a = 1;\nconst b = `x`;", "ss.."],
  ["a.go", "  from users`)\nreturn nil", "s."],
  ["a.go", '  see %s\n`, "`")\nreturn nil', "ss."],
  ["a.php", "two\n', $a);\n$b = f('c');", "ss."],
  ["a.rs", 'second line";\nlet a = "b";', "s."],
  ["a.js", " * It doesn't throw.\n */\nconst a = 1;\nreturn a;", "cc.."],
  ["a.c", " * It doesn't\n * return", "cc"],
  ["a.html", "  it's old -->\n<p>Hi</p>", "c."],
])("knows that %s starts inside a string or comment: %j", (path, text, expected) => {
  expect(classify(path, 40, text)).toBe(expected);
});

it.each([
  ["a.py", 'def a():\n    """\n    Sums.\n    """\n    return 1', ".sss."],
  ["a.py", 'x = 1\nsql = f"""\n  select', "..s"],
  ["a.py", '    """\n    Sums.\n    """\n    return 1', "sss."],
  ["a.ts", "const a = 1;\nreturn sql`\n  select", "..s"],
  ["a.ts", 'const a = "**/*.ts";\n// one ` mark\nconst b = 1;', ".c."],
  ["a.py", '# A licence.\n\n"""\nA module.\n"""\nimport os', "c.sss."],
  ["a.c", "int a = b\n  * c;\n/* why\n */", "..cc"],
])("knows that %s starts in code: %j", (path, text, expected) => {
  expect(classify(path, 40, text)).toBe(expected);
});

it("guesses nothing at the top of a file", () => {
  expect(classify("a.py", 1, '"""\nA module')).toBe("ss");
});
