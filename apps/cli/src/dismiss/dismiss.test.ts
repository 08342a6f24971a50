import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DISMISSALS_FILE } from "@revtrace/core/internal";
import { claim, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createScene, OFF_BY_ONE, withReport } from "../testing/scene.ts";

const SLOW = { timeout: 120_000 };

async function reviewed() {
  const scene = await createScene({
    logic: () => lensReply({ ...OFF_BY_ONE, severity: "critical" }),
  });
  const { report } = await scene.review();
  const inCi = async (CI = "true") =>
    withReport(await scene.run([...scene.modelFlags(), "--format", "json"], { env: { CI } }));
  const file = join(scene.repository.path, DISMISSALS_FILE);
  return Object.assign(scene, { id: report.findings[0].id, inCi, file });
}

test("a dismissal counts here at once, in CI from the base, and can be undone", SLOW, async () => {
  await using scene = await reviewed();
  const { id, run, repository, server } = scene;
  const calls = server.requests.length;
  for (const format of ["terminal", "markdown"]) {
    expect((await run(["show", "--format", format])).stdout).toContain(id);
  }

  const dismissed = await run(["dismiss", id.slice(0, 6).toUpperCase(), "--reason", "A header."]);
  expect([dismissed.exitCode, dismissed.stdout]).toEqual([
    0,
    `Dismissed ${id}, at cart.py:2: A scripted defect\n`,
  ]);
  expect((await run(["stats"])).stdout).toMatch(/off_by_one +0 +1 +0 +0/);
  const here = await scene.review();
  expect([here.exitCode, here.report.dismissed.length]).toEqual([0, 1]);
  expect(here.report.warnings).toEqual([expect.stringContaining(`base revision lacks: ${id}`)]);
  for (const format of ["terminal", "markdown", "html"]) {
    expect((await run(["show", "--format", format])).stdout).toMatch(
      /Dismissed \(1\).*A\s+header/s,
    );
  }
  for (const value of ["true", "false"]) {
    const { exitCode, report } = await scene.inCi(value);
    expect([exitCode, report.dismissed]).toEqual([1, undefined]);
    expect(report.warnings.join()).toContain("Only the base revision's dismissals count");
  }

  expect((await run(["dismiss", id, "--reason", "Row one."])).stdout).toMatch(/^Updated/);
  repository.git("add", DISMISSALS_FILE);
  repository.git("commit", "--message", "Dismiss it");
  const { report: merged } = await scene.inCi();
  expect(merged).toMatchObject({
    passed: true,
    warnings: [],
    dismissed: [{ dismissal: { reason: "Row one." } }],
  });
  expect((await scene.review()).report.warnings).toEqual([]);

  expect((await run(["dismiss", "--undo", id.slice(0, 4)])).stdout).toMatch(/^Undid/);
  expect((await scene.review()).exitCode).toBe(1);
  expect(server.requests).toHaveLength(calls);
});

test("bad input is refused, and nothing is written", SLOW, async () => {
  await using scene = await reviewed();
  const { id, run } = scene;
  for (const [args, message] of [
    [[id], "Say why"],
    [[id, "--reason", "x".repeat(1001)], "Shorten it"],
    [[id, "0000zz", "--reason", "x"], 'No run here reported a finding "0000zz"'],
    [[id, "--undo"], "has no dismissal"],
  ]) {
    expect(await run(["dismiss", ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(existsSync(scene.file)).toBe(false);
});

test("the file takes no secret, survives UTF-16, and is left alone when broken", SLOW, async () => {
  await using scene = await reviewed();
  const { id, run, repository, file } = scene;
  const token = `ghp_${"aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0hLr5Xu"}`;
  await run(["dismiss", id, "--reason", `Tried it with ${token}`]);
  const text = readFileSync(file, "utf8");
  expect(text).toContain("Tried it with [REDACTED");

  repository.write({
    [DISMISSALS_FILE]: Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  });
  expect((await scene.review()).report).toMatchObject({ passed: true, dismissed: [{ id }] });

  const broken = text.replace("side: new", "side: left");
  repository.write({ [DISMISSALS_FILE]: broken });
  const { exitCode, report } = await scene.review();
  expect([exitCode, report.warnings.join()]).toEqual([1, expect.stringMatching(/line 11.*side/)]);
  expect((await run(["dismiss", id, "--reason", "x"])).exitCode).toBe(2);
  expect(readFileSync(file, "utf8")).toBe(broken);

  rmSync(file);
  symlinkSync("cart.py", file);
  expect((await run(["dismiss", id, "--reason", "x"])).stderr).toContain("it is a link");
});

test("commands that run at once lose none of each other's dismissals", SLOW, async () => {
  const paths = ["a.py", "b.py", "c.py", "d.py"];
  const claims = paths.map((path) => claim({ path, line: 1, evidence: "x = 1" }));
  await using scene = await createScene({ logic: () => lensReply(...claims) });
  scene.repository.write(Object.fromEntries(paths.map((path) => [path, "x = 1\n"])));
  const { findings } = (await scene.review()).report;
  await Promise.all(findings.map(({ id }) => scene.run(["dismiss", id, "--reason", "Meant."])));
  expect((await scene.review()).report.dismissed).toHaveLength(paths.length);
});

test("one id dismisses all of a finding's places, and undoes that", SLOW, async () => {
  const alsoAt = [{ path: "tax.py", line: 1, evidence: "rates = table[1:]" }];
  await using scene = await createScene({ logic: () => lensReply({ ...OFF_BY_ONE, alsoAt }) });
  scene.repository.write({ "tax.py": "rates = table[1:]\n" });
  const [{ id }] = (await scene.review()).report.findings;
  const dismiss = async () => (await scene.run(["dismiss", id, "--reason", "A header."])).stdout;
  expect(await dismiss()).toMatch(/^Dismissed .*cart\.py:2.*\nDismissed .*tax\.py:1/);
  expect(await dismiss()).toMatch(/^Updated .*\nUpdated /);
  expect((await scene.review()).report).toMatchObject({
    findings: [],
    dismissed: [{ dismissal: { id }, otherPlaces: [{ path: "tax.py" }] }],
  });
  await scene.run(["dismiss", "--undo", id]);
  expect((await scene.review()).report.findings).toMatchObject([{ id, otherPlaces: [{}] }]);
});
