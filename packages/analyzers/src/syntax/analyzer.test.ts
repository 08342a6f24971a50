// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type FileDiff, parseDiff, type Workspace } from "@revtrace/core";
import { createTempFolder, diffOf } from "@revtrace/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grammarFiles } from "../grammars.ts";
import { syntaxAnalyzer } from "./analyzer.ts";

/** One hunk from line `start`. A line that ends in `<+` is added; with no such line, all are. */
function hunkOf(path: string, code: string, start = 1): FileDiff {
  const lines = code.split("\n").map((text, index) => {
    const added = text.endsWith("<+") || !code.includes("<+");
    return {
      kind: added ? ("added" as const) : ("context" as const),
      text: text.replace(/ ?<\+$/, ""),
      oldLine: added ? null : start + index,
      newLine: start + index,
    };
  });
  const hunks = [{ section: "", oldStart: start, newStart: start, lines }];
  const modes = { oldMode: null, newMode: null, previousPath: null, binary: false };
  return { path, change: "modified", additions: 1, deletions: 0, hunks, ...modes };
}

function workspaceWith(head: string): Workspace {
  return { readFile: async () => head, exemptions: async () => new Map() };
}

async function diagnose(files: FileDiff[], workspace?: Workspace) {
  return (await syntaxAnalyzer(undefined).analyze(files, workspace)).diagnostics;
}

async function patterns(path: string, code: string, start = 1) {
  return (await diagnose([hunkOf(path, code, start)])).map(({ pattern }) => pattern);
}

const FIRES: Record<string, [string, string][]> = {
  sql_injection: [
    ["a.ts", "db.query(`SELECT * FROM users WHERE name = '${name}'`);"],
    ["a.js", 'const sql = "DELETE FROM t WHERE id = " + id + " LIMIT 1";'],
    ["a.js", "sql += ` AND name LIKE '%${term}%'`;"],
    ["a.tsx", "const A = () => <a onClick={() => run(`UPDATE t SET a = ${a}`)}>Save it now</a>;"],
    ["a.py", 'cur.execute(f"select * from t where id = {uid}")'],
    ["a.py", "cur.execute(\"INSERT INTO t (a, b) VALUES ('%s', %s)\" % (a, b))"],
    ["a.py", 'cur.execute("SELECT a FROM t WHERE b = {b}".format(b=b))'],
    ["a.py", 'q = (\n  "SELECT a FROM t "\n  f"WHERE b = {b}"\n)'],
  ],
  command_injection: [
    ["a.ts", "execSync(`git log ${branch}`);"],
    ["a.js", 'require("child_process").exec("ping " + host, done);'],
    ["a.js", "const command = `rm ${file}`;\nlog(command);\nawait execAsync(command);"],
    ["a.js", "spawn(`ls ${folder}`, { shell: true });"],
    ["a.py", 'os.system("ping " + host)'],
    ["a.py", 'def f(n):\n    cmd = f"tar xf {n}"\n    return subprocess.run(cmd, shell=True)'],
  ],
  code_injection: [
    ["a.js", "eval(input); // eslint-disable-line no-eval"],
    ["a.ts", 'const f = new Function("a", `return ${body}`);'],
    ["a.py", "value = eval(text)  # noqa nosec"],
  ],
  tls_verification_disabled: [
    ["a.ts", "new Agent({ rejectUnauthorized: false });"],
    ["a.js", 'process.env["NODE_TLS_REJECT_UNAUTHORIZED"] = "0";'],
    ["a.py", "requests.get(url, verify=False)"],
    ["a.py", "context.verify_mode = ssl.CERT_NONE"],
    ["a.py", "ssl._create_default_https_context = ssl._create_unverified_context"],
  ],
  silent_except: [
    ["a.ts", "try { save(); } catch {}"],
    ["a.ts", "for (const row of rows) {\n  try { save(row); } catch {}\n}"],
    ["a.js", "try { save(); } catch (error) { /* fine */ }"],
    ["a.py", "try:\n    save()\nexcept:\n    pass"],
    ["a.py", "try:\n    save()\nexcept Exception as error:  # fine\n    ..."],
  ],
  unsafe_deserialization: [
    ["a.py", "pickle.loads(blob)"],
    ["a.py", "yaml.load(text)"],
    ["a.py", "yaml.load(text, Loader=yaml.Loader)"],
  ],
  jwt_unverified: [
    ["a.js", 'jwt.verify(token, key, { algorithms: ["HS256", "none"] });'],
    ["a.py", 'jwt.decode(token, options={"verify_signature": False})'],
    ["a.py", "jwt.decode(token, verify=False)"],
  ],
};

describe.each(Object.entries(FIRES))("%s", (pattern, cases) => {
  test.each(cases)("fires in %s: %s", async (path, code) => {
    expect(await patterns(path, code)).toEqual([pattern]);
    expect(await patterns(path, code, 50)).toEqual([pattern]);
  });
});

test.each([
  ["a.ts", 'db.query("SELECT * FROM t WHERE id = $1", [id]);'],
  ["a.ts", "sql`SELECT * FROM t WHERE id = ${id}`;"],
  [
    "a.ts",
    "db.query(`SELECT ${columns} FROM ${table} WHERE id IN (${placeholders}) LIMIT ${MAX}`);",
  ],
  ["a.ts", "db.query(`INSERT INTO t VALUES ($${i})`, row);"],
  ["a.ts", "db.query(`SELECT a FROM t WHERE b = ${db.escape(b)} LIMIT ${Number(n)}`);"],
  ["a.ts", "toast(`Select a file from ${folder}`);"],
  ["a.ts", 'pattern.exec(`a${b}`); exec("ls"); execFile("ls", [folder]); spawn(`${a}/b`);'],
  ["a.ts", 'eval("require"); redis.eval(script); new Function("return this");'],
  ["a.ts", '// eval(x)\n/* eval(x) */ const a = "eval(x)", b = `rejectUnauthorized: false`;'],
  ["a.ts", "try { save(); } catch (error) { log(error); }"],
  ["a.py", 'cur.execute("SELECT a FROM t WHERE b = %s", (b,))'],
  ["a.py", 'subprocess.run(["ls", name]); os.system(f"ls {shlex.quote(name)}")'],
  ["a.py", 'model.eval(); ast.literal_eval(text); "eval(x)"  # eval(x)'],
  ["a.py", "try:\n    save()\nexcept FileNotFoundError:\n    pass"],
  ["a.py", "yaml.load(text, Loader=yaml.SafeLoader); unpack(archive, verify=False)"],
  ["a.py", "if not verify:\n    context.verify_mode = ssl.CERT_NONE"],
  ["a.js", "for (const url of mirrors) {\n  try { return get(url); } catch {}\n}"],
])("nothing fires in %s: %s", async (path, code) => {
  expect(await patterns(path, code)).toEqual([]);
  expect(await patterns(path, `${code}\neval(input)`)).toEqual(["code_injection"]);
});

test.each([
  ["tests/client.py", "requests.get(url, verify=False)"],
  ["a.rb", "eval(text)"],
])("nothing fires in %s, though it does in a.py: %s", async (path, code) => {
  expect(await patterns(path, code)).toEqual([]);
  expect(await patterns("a.py", code)).toHaveLength(1);
});

test.each([
  ["a.js", "eval(req.body.code)", "critical"],
  ["a.js", "db.query(`SELECT a FROM t WHERE b = ${req.query.b}`)", "critical"],
  ["a.js", "log(`SELECT a FROM t WHERE b = ${req.query.b}`)", "high"],
  ["a.js", "exec(`ls ${clean(req.query.folder)}`)", "high"],
  ["a.py", "os.system('ping ' + request.args.get('host'))", "critical"],
  ["a.py", "pickle.loads(request.data)", "critical"],
])("only a value straight from a request is critical, in %s: %s", async (path, code, severity) => {
  expect(await diagnose([hunkOf(path, code)])).toMatchObject([{ severity }]);
});

describe("a hunk that begins or ends in the middle of something", () => {
  test.each([
    ["a.js", "    save();\n  } catch (e) {} <+\n}", "silent_except"],
    ["a.js", "      }\n    });\n  } catch (e) {\n  } <+\n  next(", "silent_except"],
    [
      "a.js",
      "  host,\n  port: 443,\n  rejectUnauthorized: false, <+\n  a: 1,",
      "tls_verification_disabled",
    ],
    ["a.js", "    rejectUnauthorized: false <+\n  },\n});", "tls_verification_disabled"],
    ["a.js", " * Don't call it twice.\n */\nfunction f(x) {\n  eval(x); <+", "code_injection"],
    ["a.js", "  </div>\n`;\neval(x); <+\nconst b = `\n  <p>", "code_injection"],
    ["a.js", "const quotes = /[/`]/;\neval(x); <+", "code_injection"],
    ["a.ts", "  b: B,\n): void => {\n  eval(x) <+\n  if (b) {", "code_injection"],
    ["a.ts", "  b: B,\n): Promise<T> {\n  eval(x) <+\n  const c = 1", "code_injection"],
    ["a.py", '    """\n    eval(x) <+', "code_injection"],
    ["a.py", 'LIMIT = 1\n"""The most to read."""\neval(x) <+', "code_injection"],
    ["a.js", 'get("*/*");\neval(x); <+', "code_injection"],
    ["a.jsx", "  <p>It's all done now</p>\n  {eval(x)} <+\n</div>", "code_injection"],
    [
      "a.py",
      "        save()\n    except Exception: <+\n        pass <+\ndef f():",
      "silent_except",
    ],
    ["a.py", "    except:\n        pass <+\n    done()", "silent_except"],
    [
      "a.py",
      "        url,\n        verify=False, <+\n    )\n    return r",
      "tls_verification_disabled",
    ],
    ["a.py", "        verify=False, <+\n        timeout=3,", "tls_verification_disabled"],
    ["a.py", '    Returns the value.\n    """\n    return eval(x) <+', "code_injection"],
    ["a.py", '    """\n    return eval(x) <+\n\ndef g():\n    """Gets it.', "code_injection"],
  ])("is still read, in %s: %j", async (path, code, pattern) => {
    expect(await patterns(path, code, 50)).toEqual([pattern]);
  });

  test.each([
    ["a.js", " * @example\n * eval(x) <+\n * more"],
    ["a.js", "   never call\n   eval(x) <+\n*/\nrun();"],
    ["a.js", "  eval(x); <+\n`;\nrun();"],
    ["a.js", "run();\nconst script = `\n  eval(x); <+"],
    ["a.js", "run();\n/*\n  eval(x); <+"],
    ["a.js", "  } catch (e) { <+"],
    ["a.js", "  }\n\n  eval(node) { <+\n    return 1;\n  }"],
    ["a.ts", "  size(): number;\n  eval(script: string): void; <+\n}"],
    ["a.py", "    It is unsafe to call\n    eval(x) <+\n    on any input."],
    ["a.py", '    >>> import requests\n    eval(x) <+\n    """\n    run()'],
    ["a.py", '    eval(x) <+\n    """\n    run()'],
    ["a.py", 'def f():\n    """\n    eval(x) <+'],
    ["a.py", "data = yaml.load( <+\n    text,"],
  ])("raises no false alarm, in %s: %j", async (path, code) => {
    expect(await patterns(path, code, 50)).toEqual([]);
    expect(await patterns(path, "eval(x) <+", 50)).toEqual(["code_injection"]);
  });

  test("yields findings on its added lines only, whatever it holds", async () => {
    const pieces = [
      "eval(x)",
      "catch",
      "except:",
      "pass",
      '"""',
      "/*",
      "*/",
      "\n",
      " <+\n",
      ..."(){}[]`',\\ ",
    ];
    const codes = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" });
    let found = 0;
    await fc.assert(
      fc.asyncProperty(fc.constantFrom("a.ts", "a.py"), codes, async (path, parts) => {
        const file = hunkOf(path, parts.join(""), 50);
        for (const { line, endLine } of await diagnose([file])) {
          const kinds = [line, endLine].map((number) => file.hunks[0].lines[number - 50].kind);
          expect(kinds).toEqual(["added", "added"]);
          found++;
        }
      }),
      { seed: 1, numRuns: 400 },
    );
    expect(found).toBeGreaterThan(0);
  });
});

describe("what counts as new", () => {
  const changed = async (before: Record<string, string>, after: Record<string, string>) =>
    (await diagnose(parseDiff(diffOf(before, after)).files)).map((it) => `${it.path}:${it.line}`);

  test("not an old line beside a new one", async () => {
    expect(await changed({ "a.js": "eval(x);\n" }, { "a.js": "eval(x);\nlog(x);\n" })).toEqual([]);
    expect(await changed({ "a.js": "log(x);\n" }, { "a.js": "eval(x);\nlog(x);\n" })).toEqual([
      "a.js:1",
    ]);
  });

  test("not code that was indented, reformatted or moved to another file", async () => {
    const before = { "a.js": "exec('ls ' + x)\nkeep()\n" };
    expect(await changed(before, { "a.js": 'if (a) {\n  exec(\n"ls " + x,\n);\n}\n' })).toEqual([]);
    expect(await changed(before, { "a.js": "keep()\n", "b.js": "exec('ls ' + x)\n" })).toEqual([]);
    expect(await changed(before, { "a.js": "keep()\n", "b.js": "exec('rm ' + x)\n" })).toEqual([
      "b.js:1",
    ]);
  });

  test("a second copy, code taken out of a comment, and a handler that is emptied", async () => {
    expect(await changed({ "a.js": "eval(x)\n" }, { "a.js": " eval(x)\n eval(x)\n" })).toEqual([
      "a.js:2",
    ]);
    expect(await changed({ "a.js": "// eval(x)\n" }, { "a.js": "eval(x)\n" })).toEqual(["a.js:1"]);
    const handler = "try:\n    a()\nexcept Exception:\n    ";
    expect(await changed({ "a.py": `${handler}raise\n` }, { "a.py": `${handler}pass\n` })).toEqual([
      "a.py:4",
    ]);
  });
});

describe("with a workspace", () => {
  test("sees a string that the hunk lies inside", async () => {
    const file = hunkOf("a.js", "eval(x)", 2);
    expect(await diagnose([file])).toHaveLength(1);
    expect(await diagnose([file], workspaceWith("a = `\r\neval(x)\r\n`"))).toEqual([]);
  });

  test("goes by the diff when the file has changed since", async () => {
    const diagnostics = await diagnose([hunkOf("a.js", "eval(x)", 2)], workspaceWith("a()\nb()\n"));
    expect(diagnostics).toMatchObject([{ line: 2 }]);
  });

  test("suggests an exact cure, but none for a line with a secret", async () => {
    const line = (key: string) => `get("é", auth="${key}", verify=False)`;
    const suggestion = async (shown: string, real: string) =>
      (await diagnose([hunkOf("a.py", line(shown))], workspaceWith(line(real))))[0].suggestion;
    expect(await suggestion("me", "me")).toBe('get("é", auth="me", verify=True)');
    expect(await suggestion("[REDACTED:token]", "real")).toBeNull();
  });
});

test("skips a minified line, says so, and reads the rest of a huge file", async () => {
  const code = `${"eval(x);".repeat(600_000)}\n${"run(a, b); // once more\n".repeat(20_000)}eval(y);`;
  const analysis = await syntaxAnalyzer(undefined).analyze([hunkOf("a.js", code)], undefined);
  expect(analysis.diagnostics).toMatchObject([{ line: 20_002 }]);
  expect(analysis.notes).toMatchObject([{ path: "a.js" }]);
});

test("reports only the first of many alike, which hide no worse one", async () => {
  const diagnostics = await diagnose([
    hunkOf("a.js", `${"eval(x);\n".repeat(50)}eval(req.body.a);`),
  ]);
  expect(diagnostics.map(({ severity }) => severity)).toEqual([
    ...Array(20).fill("high"),
    "critical",
  ]);
});

test("blames a changed string for an unchanged command that runs it", async () => {
  const python = 'def run(name):\n    cmd = f"ls {name}" <+\n    os.system(cmd)';
  const script = "const cmd = `ls ${name}`; <+\nretry(() => execSync(cmd));";
  expect(await patterns("a.py", python)).toEqual(["command_injection"]);
  expect(await patterns("a.js", script)).toEqual(["command_injection"]);
});

test("survives nesting of any depth", async () => {
  const sum = `run(${'"a or b" +\n'.repeat(10_000)}c);\neval(x);`;
  expect(await patterns("a.js", sum)).toEqual(["code_injection"]);
});

test("loads a grammar from the given folder, and only when it is needed", async () => {
  using folder = createTempFolder();
  const analyzer = syntaxAnalyzer(folder.path);
  expect((await analyzer.analyze([hunkOf("a.go", "eval(x)")], undefined)).diagnostics).toEqual([]);
  for (const file of grammarFiles()) copyFileSync(file, join(folder.path, basename(file)));
  const files = ["a.js", "a.ts", "a.tsx", "a.py"].map((path) => hunkOf(path, "eval(x)"));
  expect((await analyzer.analyze(files, undefined)).diagnostics).toHaveLength(4);
});
