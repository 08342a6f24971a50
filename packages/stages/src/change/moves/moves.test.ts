import { claim, diffOf, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { reviewWith } from "../../testing/harness.ts";
import { startPushes } from "../../testing/pushes.ts";
import { OldPaths } from "./old-paths.ts";

const renamed = (previousPath, path) => ({ change: "renamed", previousPath, path });

test.each([
  ["util.js", "help.js", "main.js", "import { one } from './util.js';"],
  ["src/util.ts", "src/help.ts", "src/a/b.ts", 'import { one } from "../util.js";'],
  ["src/util.ts", "lib/util.ts", "src/b.ts", 'const u = require("./util");'],
  ["src/util/index.ts", "src/help/index.ts", "src/b.ts", '} from "./util";'],
  ["src/lib/my-util.ts", "src/lib/help.ts", "src/a/b.ts", 'import u from "@/lib/my-util";'],
  ["src/pkg/util.py", "src/pkg/help.py", "tests/a.py", "from pkg.util import one"],
  ["pkg/util.py", "pkg/help.py", "a.py", "from pkg import other, util as u"],
  ["pkg/util.py", "pkg/help.py", "pkg/sub/a.py", "from .. import util"],
  ["pkg/util.py", "pkg/help.py", "pkg/a.py", "from .util import one"],
  ["util.py", "help.py", "a.py", "import util"],
  ["pkg/cli.py", "pkg/main.py", "pyproject.toml", 'tool = "pkg.cli:run"'],
  ["src/main/java/com/a/B.java", "src/main/java/com/c/B.java", "src/C.java", "import com.a.B;"],
  ["pkg/util/a.go", "pkg/help/a.go", "main.go", '\t"example.com/shop/pkg/util"'],
  ["src/util.rs", "src/help.rs", "src/main.rs", "mod util;"],
  ["src/util.h", "inc/util.h", "src/a.c", '#include "util.h"'],
  ["lib/util.rb", "lib/help.rb", "lib/a.rb", "require_relative 'util'"],
  ["src/Util/Tax.php", "src/Tax.php", "src/A.php", "use Util\\Tax;"],
  ["_util.scss", "_help.scss", "a.scss", '@use "util";'],
  ["src/util.rs", "src/help.rs", "src/main.rs", "use crate::util::one;"],
  ["scripts/go.sh", "bin/go.sh", ".github/workflows/ci.yml", "  - run: ./scripts/go.sh --all"],
  ["server.js", "src/server.js", "Dockerfile", 'CMD ["node", "server.js"]'],
  ["web/a.js", "site/a.js", "Dockerfile", "COPY web /app"],
  ["web/a.js", "site/a.js", "ci.yml", "paths: ['web/**']"],
  ["lib/index.js", "lib/main.js", "package.json", '  "main": "lib/index.js",'],
  ["my file.txt", "b.txt", "a.sh", 'cat "my file.txt"'],
])("after %s moves to %s, %s still names it: %s", (from, to, path, line) => {
  const file = renamed(from, to);
  const oldPaths = new OldPaths([file], [to, path, "src/util.css", "pkg/util/README.md"]);
  expect(oldPaths.findNamed(line, path)).toBe(file);
  expect(oldPaths.listSearchWords().some((word) => line.match(/\w+/g).includes(word))).toBe(true);
});

test.each([
  ["util.js", "help.js", "other/main.js", "import { one } from './util.js';"],
  ["util.js", "util.ts", "main.js", "import { one } from './util';"],
  ["util.js", "help.js", "main.js", "const util = make();"],
  ["a/util.js", "b/util.js", "b/main.js", "import { one } from './util.js';"],
  ["a/util.js", "b/util.js", "main.js", "import { one } from './b/util.js';"],
  ["util.js", "lib/util.js", "main.js", "import { one } from './lib/util.js';"],
  ["util.js", "lib/util.js", "package.json", '"main": "lib/util.js"'],
  ["pkg/util.py", "src/pkg/util.py", "tests/a.py", "x = util"],
  ["pkg/util/a.go", "pkg/util/b.go", "main.go", '\t"example.com/shop/pkg/util"'],
])("after %s moves to %s, %s does not name it: %s", (from, to, path, line) => {
  const oldPaths = new OldPaths([renamed(from, to)], [to, path, "other/util.js"]);
  expect(oldPaths.findNamed(line, path)).toBeUndefined();
});

const UTIL =
  "import { db } from './db.js';\nexport const one = () => db.one;\nexport const two = 2;\n";
const IMPORT = "import { one } from './util.js';";
const BASE = { "util.js": UTIL, "db.js": "export const db = {};\n", "main.js": `${IMPORT}\n` };
const blames = (path, evidence) => {
  const reply = ({ text }) =>
    text.includes(evidence) ? lensReply(claim({ path, line: 1, evidence })) : undefined;
  return { combined: reply, logic: reply };
};

test.each([
  ["a pure rename", { "help.js": UTIL }, "help.js"],
  ["a rename with edits", { "help.js": `${UTIL}one();\n` }, "help.js"],
  ["a deletion", {}, "util.js"],
])("a claim on the importer that %s breaks reaches the verifier", async (_, edits, path) => {
  const push = await startPushes();
  const change = {
    base: BASE,
    edits: { "util.js": null, ...edits },
    script: blames("main.js", IMPORT),
  };
  const [first, second] = [await push(change), await push(change)];
  expect(first.requests.at(-1).text).toContain(`Line 1 of main.js: ${IMPORT}`);
  expect(first.report.findings).toMatchObject([
    { path, verdict: "verified", origin: "introduced" },
  ]);
  expect(first.report.passed).toBe(false);
  expect([second.roles, second.report.findings]).toEqual([[], first.report.findings]);
});

test("mending the importer reopens the rename", async () => {
  const push = await startPushes();
  const [edits, script] = [{ "util.js": null, "help.js": UTIL }, blames("help.js", `|${IMPORT}`)];
  expect((await push({ base: BASE, edits, script })).report.passed).toBe(false);
  const base = { ...BASE, "main.js": "import { one } from './help.js';\n" };
  const { report, coverage } = await push({ base, edits, script });
  expect([report.passed, coverage]).toEqual([true, { "help.js": "reviewed" }]);
});

test("a moved file's own import is shown only if it breaks", async () => {
  const push = await startPushes();
  const alone = { "util.js": null, "lib/util.js": UTIL };
  const together = { ...alone, "db.js": null, "lib/db.js": BASE["db.js"] };
  expect((await push({ base: BASE, edits: alone })).requests[0].text).toContain("from './db.js'");
  expect((await push({ base: BASE, edits: together })).requests[0].text).not.toContain(
    "from './db.js'",
  );
});

test("a secret's copy is masked before its line is cut", async () => {
  const push = await startPushes();
  const secret = "Zx81kQ-hunter2-9fj";
  const base = { ...BASE, "run.sh": `${"node util.js".padEnd(228)}${secret}\n` };
  const edits = { "util.js": null, "help.js": UTIL, ".env": `DB_PASSWORD=${secret}\n` };
  const sent = (await push({ base, edits })).requests.map(({ text }) => text).join("\n");
  expect(sent).toContain("node util.js");
  expect(sent).not.toContain("Zx81kQ");
});

test("a bare diff shows the rename", async () => {
  const [from, to] = [".github/workflows/scan.yml", ".github/workflows/scan.yml.off"];
  const diff = diffOf({ [from]: "on: push\n" }, { [to]: "on: push\n" });
  const { report, roles } = await reviewWith(blames(to, to), { diff });
  expect(roles).toEqual(["combined", "verifier"]);
  expect(report.findings).toMatchObject([{ path: to, verdict: "verified" }]);
});

test("a large folder's move takes one short call", async () => {
  const diff = Array.from({ length: 2000 }, (_, n) => {
    const name = n === 1500 ? "server.pem" : `part${n}.js`;
    const [from, to] = [`packages/old/src/${name}`, `packages/new/src/${name}`];
    return `diff --git a/${from} b/${to}\nsimilarity index 100%\nrename from ${from}\nrename to ${to}\n`;
  }).join("");
  const { report, server } = await reviewWith({}, { diff });
  const sent = server.requests.map(({ text }) => text).join("\n");
  expect(report.files.every(({ coverage }) => coverage === "reviewed")).toBe(true);
  expect(sent).toContain('from "packages/old/" to "packages/new/":\nsrc/part0.js');
  expect(sent).toContain('and 1,960 more files: 1 "*.pem", 1959 "*.js"');
  expect(sent.length).toBeLessThan(6000);
});
