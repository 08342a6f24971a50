import { claim, lensReply } from "@revtrace/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startPushes } from "../testing/pushes.ts";

const base = { "README.md": "# Shop\n" };
const OTHER = { "mail.py": "def send(to):\n    return post(to)\n" };
const server = (port) => ({ "server.js": `app.listen(${port});\n` });
const service = (port) => ({ "service.yaml": `kind: Service\ntargetPort: ${port}\n` });

/** A model that finds a defect only when one prompt shows both lines. It blames the first. */
const seeingBoth = (path, evidence, other) => ({
  logic: ({ text }) =>
    text.includes(evidence) && text.includes(other)
      ? lensReply(claim({ path, line: 1, evidence, severity: "medium" }))
      : undefined,
  get combined() {
    return this.logic;
  },
});
const placesOf = ({ report }) => report.findings.map(({ path, line }) => `${path}:${line}`);

describe("an edit that makes two files disagree is found, though one of them is reused", () => {
  const cases = [
    ["a port", "server.js", "app.listen(8080);", "8080", "9090", "k8s.yaml", "targetPort: 8080"],
    ["a setting", "k8s.yaml", "targetPort: 8080", "8080", "9090", "server.js", "app.listen(8080);"],
    [
      "a variable",
      "db.py",
      'os.environ["DB_HOST"]',
      "DB_HOST",
      "PGSERVER",
      "run.sh",
      "docker run -e DB_HOST",
    ],
    [
      "a route",
      "api.go",
      'r.Get("/orders/{id}", h)',
      "orders",
      "sales",
      "ui.ts",
      'get("/orders/" + id)',
    ],
    [
      "a queue",
      "pub.js",
      'send("invoices", m);',
      "invoices",
      "bills",
      "sub.js",
      'on("invoices", f);',
    ],
    ["a key", "out.js", "reply({ total: 1 });", "total", "sum", "in.js", "show(body.total);"],
    ["a number", "a.rs", "let n = 65_536;", "65_536", "1024", "b.c", "char buffer[65536];"],
    ["a flag", "cli.py", 'add("--dry-run")', "dry-run", "plan", "use.md", "Pass --dry-run first."],
    ["prose", "use.md", "It waits 45 seconds.", "45", "90", "wait.py", "sleep(45)"],
  ];
  describe.each(["edited", "reused"])("and blamed on the %s one:", (blamed) => {
    test.each(cases)("%s", async (_, path, line, from, to, otherPath, otherLine) => {
      const push = await startPushes();
      const edited = line.replace(from, to);
      const script =
        blamed === "edited"
          ? seeingBoth(path, edited, otherLine)
          : seeingBoth(otherPath, otherLine, edited);
      const edits = { ...OTHER, [path]: `${line}\n`, [otherPath]: `${otherLine}\n` };
      await push({ base, edits, script });
      const change = { base, edits: { ...edits, [path]: `${edited}\n` }, script };
      const second = await push(change);
      expect(second.coverage).toMatchObject({ [otherPath]: "reused", "mail.py": "reused" });
      expect(second.requests.filter(({ text }) => text.includes("post(to)"))).toEqual([]);
      expect(placesOf(second)).toEqual([`${blamed === "edited" ? path : otherPath}:1`]);
      const again = await push({ ...change, earlier: second.report.findings });
      expect([again.roles, placesOf(again)]).toEqual([[], placesOf(second)]);
    });
  });
});

test("a file that joins the change is shown what the others say of its deleted lines", async () => {
  const push = await startPushes();
  const old = { ...base, ...server(8080) };
  await push({ base: old, edits: service(8080) });
  const script = seeingBoth("server.js", "app.listen(9090);", "targetPort: 8080");
  const second = await push({ base: old, edits: { ...service(8080), ...server(9090) }, script });
  expect([second.coverage["service.yaml"], placesOf(second)]).toEqual(["reused", ["server.js:1"]]);
});

test("a file is reviewed again when one that shared its values leaves the change", async () => {
  const push = await startPushes();
  await push({ base, edits: { ...OTHER, ...service(8080), ...server(8080) } });
  const { coverage } = await push({ base, edits: { ...OTHER, ...service(8080) } });
  expect(coverage).toEqual({ "mail.py": "reused", "service.yaml": "reviewed" });
});

test.each([
  ["an earlier push", false],
  ["the base", true],
])("of large files few lines are sent, and first those with a value from %s", async (_, inBase) => {
  const push = await startPushes();
  const lines = (render) => Array.from({ length: 150 }, (_, at) => render(at)).join("\n");
  const code = (port) => `${lines((at) => `read("OPTION_${at}");`)}\napp.listen(${port});\n`;
  const settings = Object.fromEntries(
    [..."abcdefgh"].map((name) => [
      `${name}.yaml`,
      `${lines((at) => `OPTION_${at}: on`)}\n${name}Port: 8080\n`,
    ]),
  );
  const old = inBase ? { "server.js": "app.listen(8080);\n" } : base;
  await push({ base: old, edits: { ...settings, ...(!inBase && { "server.js": code(8080) }) } });
  const { requests } = await push({ base: old, edits: { ...settings, "server.js": code(9090) } });
  expect(requests[0].text.match(/Port: 8080/g)).toHaveLength(8);
  expect(requests[0].text.match(/OPTION_\d+: on/g).length).toBeLessThan(150);
});

test("a bump gets no skeleton while another file still has the old version", async () => {
  const push = await startPushes();
  const pinned = (version, other) => ({
    "requirements.txt": `flask==${version}\n`,
    ...(other && { "setup.py": `install("flask==${other}")\n` }),
  });
  const old = pinned("3.0.1");
  await push({ base: old, edits: pinned("3.0.2") });
  await push({ base: old, edits: pinned("3.0.2", "3.0.2") });
  const { roles, requests } = await push({ base: old, edits: pinned("3.0.3", "3.0.2") });
  expect(roles).not.toContain("skeleton");
  expect(requests[0].text).toContain('install("flask==3.0.2")');
});

test("over any pushes, reuse finds what a fresh review does, and a rerun is free", async () => {
  const port = fc.constantFrom(8080, 9090, 7070);
  const step = fc.oneof(port.map(server), port.map(service));
  const mismatch =
    (blamed) =>
    ({ text }) => {
      const [code, yaml] = [/app\.listen\((\d+)\);/.exec(text), /targetPort: (\d+)/.exec(text)];
      if (!code || !yaml || code[1] === yaml[1]) return undefined;
      const evidence = (blamed === "server.js" ? code : yaml)[0];
      return lensReply(claim({ path: blamed, line: 1, evidence }));
    };
  const blame = fc.constantFrom("server.js", "service.yaml");
  const steps = fc.array(step, { minLength: 3, maxLength: 5 });
  const property = fc.asyncProperty(blame, steps, async (blamed, later) => {
    const push = await startPushes();
    const change = { base, edits: {}, script: { logic: mismatch(blamed) } };
    for (const edit of [{ ...server(8080), ...service(8080) }, ...later]) {
      change.edits = { ...change.edits, ...edit };
      const fresh = placesOf(await push({ ...change, etrace: "off" }));
      expect(placesOf(await push(change))).toEqual(fresh);
      const again = await push(change);
      expect([again.roles, placesOf(again)]).toEqual([[], fresh]);
    }
  });
  const backAndForth = ["server.js", [server(7070), service(7070), service(8080)]];
  await fc.assert(property, { seed: 1, numRuns: 3, examples: [backAndForth] });
});
