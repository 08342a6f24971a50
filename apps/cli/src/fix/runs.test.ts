import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createPullScene } from "../pull-request/scene.fixture.ts";
import { OFF_BY_ONE } from "../testing/scene.ts";
import { createFixScene, simplePlot, verdicts } from "./scene.fixture.ts";

const FIXED = "x = 0\ny = 2\n";

test("a fix is no run to the history, and the next fix takes the review again", async () => {
  await using scene = await createFixScene(simplePlot("a.py"));
  const { runId } = await scene.review();
  const json = async (command) => JSON.parse((await scene.run(command, "--format", "json")).stdout);
  const first = await scene.fix();
  expect((await scene.fix()).report.patch).toBe(first.report.patch);
  expect([(await json("runs")).total, (await json("show")).runId]).toEqual([1, runId]);
  expect((await scene.run("resume")).stderr).toContain("is waiting to be resumed");
  expect((await scene.run("resume", first.report.artifactPath)).stderr).toContain("is a fix");
});

test("a file that changed since the review is refused by name, and the others can be chosen", async () => {
  const plot = simplePlot("a.py", "b.py", "c.py");
  plot.claims[2].severity = "critical";
  await using scene = await createFixScene(plot);
  const { findings } = await scene.review();
  scene.repository.write({ "a.py": "x = 0\ny = 1\nz = 0\n" });
  const refused = await scene.run("fix", "--apply");
  expect(refused).toMatchObject({ exitCode: 2, stdout: "" });
  expect(refused.stderr).toContain("error: a.py changed since run");

  const { id } = findings.find(({ path }) => path === "b.py");
  expect(Object.keys((await scene.fix("--id", id.slice(0, 6))).byPath)).toEqual(["b.py"]);
  expect(Object.keys((await scene.fix("--severity", "critical")).byPath)).toEqual(["c.py"]);
  expect((await scene.run("fix", "--id", "nothing")).stderr).toContain("has no finding whose id");
});

test("a --staged run is fixed in the index's terms, and applied only to a like working tree", async () => {
  await using scene = await createFixScene(simplePlot("a.py"));
  scene.repository.git("add", "a.py");
  scene.repository.write({ "a.py": "other = 1\n" });
  await scene.review("--staged");
  const patch = join(scene.temp.path, "fix.patch");
  expect(await scene.run("fix", "--output", patch)).toMatchObject({ exitCode: 0, stdout: "" });
  expect((await scene.run("fix", "--apply")).stderr).toContain("a.py changed since");
  scene.repository.git("apply", "--cached", patch);
  expect(scene.repository.git("show", ":a.py")).toBe(FIXED);
});

test("--output never replaces a tracked file, by its name or through a link", async () => {
  await using scene = await createFixScene(simplePlot("a.py"));
  await scene.review();
  const link = join(scene.temp.path, "link.patch");
  symlinkSync(join(scene.repository.path, "a.py"), link);
  const [before, calls] = [scene.gitState(), scene.server.requests.length];
  for (const output of ["a.py", link]) {
    const { exitCode, stderr } = await scene.run("fix", "--output", output);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("would overwrite it")]);
  }
  expect([scene.gitState(), scene.server.requests.length]).toEqual([before, calls]);
});

test("a --head run needs no checkout, until it is applied", async () => {
  await using scene = await createFixScene(simplePlot("a.py"));
  scene.repository.git("switch", "--quiet", "--create", "work");
  scene.repository.commit();
  scene.repository.git("switch", "--quiet", "main");
  await scene.review("--head", "work");
  expect((await scene.fix()).report.patch).toContain("-y = 1\n+y = 2\n");
  expect((await scene.run("fix", "--apply")).exitCode).toBe(2);
  scene.repository.git("switch", "--quiet", "work");
  await scene.fix("--apply");
  expect(`${scene.read("a.py")}`).toBe(FIXED);
});

test("a --diff run is fixed where the working tree holds its hunks, and never outside", async () => {
  const plot = simplePlot("a.py");
  plot.claims.push({ ...plot.claims[0], path: ".git/info/a.py" });
  await using scene = await createFixScene(plot);
  scene.repository.write({ ".git/info/a.py": "x = 0\ny = 1\n" });
  const diff = scene.repository.git("diff");
  const file = join(scene.temp.path, "change.diff");
  writeFileSync(file, diff + diff.replaceAll("/a.py", "/.git/info/a.py"));
  const { findings } = await scene.review("--diff", file);
  expect((await scene.run("fix", "--apply")).stderr).toContain("error: .git/info/a.py changed");
  await scene.fix("--apply", "--id", findings.find(({ path }) => path === "a.py").id);
  expect([`${scene.read("a.py")}`, `${scene.read(".git/info/a.py")}`.at(-2)]).toEqual([FIXED, "1"]);
});

test("a variable doesn't send the code to another provider than the review's; a flag does", async () => {
  await using scene = await createFixScene(simplePlot("a.py"));
  await scene.review();
  expect((await scene.runWith(["fix"], { REVTRACE_PROVIDER: "mock" })).exitCode).toBe(0);
  expect((await scene.fix("--model", "another")).report.model.id).toBe("another");
  expect(await scene.fix("--provider", "mock")).toMatchObject({
    exitCode: 3,
    report: { patch: "" },
  });
  expect((await scene.fix("--provider", "none")).byPath["a.py"]).toMatchObject({ outcome: "left" });
});

test("with no model only an analyzer's own suggestion is tried, and the report says so", async () => {
  await using scene = await createFixScene({
    base: { "a.py": "import requests\n", "b.py": "import os\n" },
    change: {
      "a.py": "import requests\nrequests.get(url, verify=False)\n",
      "b.py": 'import os\nos.system("ls " + name)\n',
    },
    claims: [],
  });
  await scene.review("--provider", "none");
  const { byPath, report, exitCode } = await scene.fix();
  expect(byPath).toMatchObject({
    "a.py": { outcome: "resolved", reason: expect.stringContaining("No model was asked") },
    "b.py": { outcome: "left", reason: expect.stringContaining("Only a model") },
  });
  expect(report.patch).toContain("+requests.get(url, verify=True)");
  expect([exitCode, report.warnings.join()]).toEqual([
    1,
    expect.stringContaining("No model validated"),
  ]);
  expect((await scene.fix(...scene.modelFlags, "--id", byPath["a.py"].id)).report.usage.calls).toBe(
    2,
  );
});

test("files as people save them are reviewed and fixed to the byte", async () => {
  const savers = {
    "crlf.py": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n").trimEnd()}`),
    "latin.py": (text) => Buffer.from(text, "latin1"),
    "wide.py": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  };
  const files = (y) =>
    Object.fromEntries(
      Object.entries(savers).map(([path, save]) => [path, save(`# é\ny = ${y}\n`)]),
    );
  const { claims } = simplePlot(...Object.keys(savers), "new.py");
  await using scene = await createFixScene({
    base: files(0),
    change: { ...files(1), "new.py": "x = 0\ny = 1\n" },
    claims,
  });
  await scene.review();
  const { report, byPath } = await scene.fix();
  expect(byPath["new.py"].reason).toContain("git doesn't track it");
  const patch = join(scene.temp.path, "fix.patch");
  writeFileSync(patch, report.patch, report.patchEncoding);
  scene.repository.git("apply", patch);
  for (const [path, bytes] of Object.entries(files(2))) expect(scene.read(path)).toEqual(bytes);
});

/** The environment of a fix that sends itself a signal just before it replaces c.py. */
function signalAtRename(scene, signal) {
  const preload = join(scene.temp.path, "die.cjs");
  writeFileSync(
    preload,
    `const fs = require("node:fs");
const rename = fs.renameSync;
fs.renameSync = (from, to) => (to.endsWith("c.py") && process.kill(process.pid, "${signal}"), rename(from, to));
require("node:module").syncBuiltinESMExports();`,
  );
  return { NODE_OPTIONS: `--require ${preload}` };
}

test("any command undoes an --apply once it is dead, from any of the repository's trees", async () => {
  await using scene = await createFixScene(simplePlot("a.py", "c.py"));
  await scene.review();
  const linked = join(scene.temp.path, "linked");
  scene.repository.git("worktree", "add", "--detach", linked);
  const before = scene.gitState();
  const fix = scene.start(["fix", "--apply"], signalAtRename(scene, "SIGSTOP"));
  try {
    await expect.poll(() => `${scene.read("a.py")}`, { timeout: 30_000 }).toBe(FIXED);
    expect((await scene.run("runs")).stderr).not.toContain("--apply");
    expect(`${scene.read("a.py")}`).toBe(FIXED);
  } finally {
    fix.child.kill("SIGKILL");
  }
  await fix.result;
  const { stderr } = await scene.run("cache", "stats", "--repo", linked);
  expect(stderr).toContain("was cut short, and is now undone: a.py.");
  expect(scene.gitState()).toEqual(before);
});

test("an --apply that is killed between two files is undone by the next fix", async () => {
  await using scene = await createFixScene(simplePlot("a.py", "b.py", "b2.py", "c.py"));
  await scene.review();
  const before = scene.gitState();
  await scene.start(["fix", "--apply"], signalAtRename(scene, "SIGKILL")).result;
  expect(["a.py", "c.py"].map((path) => `${scene.read(path)}`.at(-2))).toEqual(["2", "1"]);
  scene.repository.write({ "b.py": "mine = 1\n" });
  scene.repository.git("add", "b2.py");

  const { stderr } = await scene.run("fix");
  expect(stderr).toContain("An earlier --apply was cut short, and is now undone: a.py.");
  expect([stderr.includes("b.py was edited or staged since"), `${scene.read("b.py")}`]).toEqual([
    true,
    "mine = 1\n",
  ]);
  expect(`${scene.read("b2.py")}`).toBe(FIXED);
  scene.repository.git("restore", "--staged", "b2.py");
  scene.repository.write({ "b.py": "x = 0\ny = 1\n", "b2.py": "x = 0\ny = 1\n" });
  expect(scene.gitState()).toEqual(before);
});

test("a --pr run is fixed in a clone, and its checks need the head checked out", async () => {
  let reviews = 0;
  const mended = { ...OFF_BY_ONE, suggestion: "    return sum(items)" };
  await using scene = await createPullScene({
    logic: () => (reviews++ === 0 ? lensReply(mended) : undefined),
    confirmer: () => verdicts("gone"),
  });
  const cwd = scene.clone("--branch", "main");
  await scene.review([], { cwd });
  const { stdout, exitCode } = await scene.run(["fix"], { cwd });
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining("\n+    return sum(items)\n")]);
  const { stderr } = await scene.run(["fix", "--run-checks"], { cwd });
  expect(stderr).toContain("git switch --detach");
});

test("a finding that was dismissed after the review is not fixed", async () => {
  await using scene = await createFixScene(simplePlot("a.py", "b.py"));
  const [dismissed, open] = (await scene.review()).findings;
  await scene.run("dismiss", dismissed.id, "--reason", "It is meant.");
  expect((await scene.fix()).report.findings).toMatchObject([{ id: open.id }]);
});

test("the report says when git apply would skip a file, or refuse it", async () => {
  const plot = simplePlot("a.py", "sub/b.py");
  plot.base[".gitattributes"] = "b.py ident\na.py -ident\n";
  await using scene = await createFixScene(plot);
  await scene.review();
  const { stdout } = await scene.runWith(["fix", "--format", "json"], {}, "sub");
  expect(JSON.parse(stdout).warnings).toEqual([
    expect.stringContaining("silently skip a.py."),
    expect.stringContaining("Git converts sub/b.py by"),
  ]);
});

test("a temporary folder that can't be written is named, with the cure", async () => {
  await using scene = await createFixScene(simplePlot("a.py"));
  const env = { TMPDIR: join(scene.repository.path, "a.py") };
  const { exitCode, stderr } = await scene.runWith(["fix"], env);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("set TMPDIR")]);
});

test("a finding that came back graver than its dismissal is fixed", async () => {
  const plot = simplePlot("a.py");
  await using scene = await createFixScene(plot);
  const [{ id }] = (await scene.review()).findings;
  await scene.run("dismiss", id, "--reason", "It is meant.");
  plot.claims[0].severity = "critical";
  await scene.review("--etrace", "off");
  expect((await scene.fix()).report.findings).toMatchObject([{ id, outcome: "resolved" }]);
});

test("stats adds what each fix cost, also that of one that left no report", async () => {
  await using scene = await createFixScene(simplePlot("a.py"));
  await scene.review();
  const stats = async () => JSON.parse((await scene.run("stats", "--format", "json")).stdout);
  expect((await stats()).fixes.runs).toBe(0);
  const { artifactPath } = (await scene.fix()).report;
  const finished = await stats();
  expect(finished).toMatchObject({
    finishedRuns: 1,
    fixes: { runs: 1 },
    spend: { unpricedRuns: 2 },
  });
  rmSync(join(artifactPath, "fix.json"));
  expect(await stats()).toEqual(finished);
});
