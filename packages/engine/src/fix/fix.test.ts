import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  claim,
  createTempRepository,
  lensReply,
  reviewScript,
  startModelServer,
} from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createEngine } from "../engine.ts";

const FIX = `const { createEngine } = await import("${new URL("../engine.ts", import.meta.url)}");
  const onEvent = ({ message }) => console.error(message);
  const { report } = await createEngine({ env: {}, cwd: ".", onEvent }).fix();
  console.log(report.artifactPath);`;

test("a report that the disk has no room for is warned of, and no part of it is stored", async () => {
  const paths = Array.from({ length: 12 }, (_, at) => `${"long_name_".repeat(20)}${at}.py`);
  using repository = createTempRepository({ "README.md": "A shop.\n" });
  repository.write(Object.fromEntries(paths.map((path) => [path, "y = 1\n"])));
  const claims = paths.map((path) => claim({ path, line: 1, evidence: "y = 1" }));
  await using server = await startModelServer(
    reviewScript({ logic: () => lensReply(...claims), editor: () => ({ json: { fixes: [] } }) }),
  );
  const engine = createEngine({ env: {}, cwd: repository.path });
  const model = { provider: "openai-compatible", baseUrl: server.baseUrl("openai-compatible") };
  await engine.review({ kind: "repository" }, model);
  const { report } = await engine.fix();
  const stored = readFileSync(join(report.artifactPath, "fix.json"), "utf8");
  expect(JSON.parse(stored)).toEqual(report);

  // Shells count this limit in blocks of 512 or 1,024 bytes.
  const line = `ulimit -f ${Math.floor(stored.length / 1100)}; exec "$0" "$@"`;
  const node = [process.execPath, "--conditions=@revtrace/source", "--input-type=module"];
  const { stdout, stderr } = await promisify(execFile)("sh", ["-c", line, ...node, "-e", FIX], {
    cwd: repository.path,
  });
  expect(stderr).toMatch(/The report could not be stored in .*EFBIG/);
  expect(readdirSync(stdout.trim()).filter((name) => /^(fix|\.revtrace)/.test(name))).toEqual([]);
});

test("advice on a fix is no objection to it, but a finding of the team's own lens is", async () => {
  const fixUnder = async (lens) => {
    using repository = createTempRepository({ "revtrace.yaml": `lenses: [${lens}]\n` });
    repository.write({ "a.py": "y = 1\n" });
    repository.git("add", "a.py");
    const about = (evidence, fields) => (request) =>
      request.text.includes(evidence)
        ? lensReply(claim({ path: "a.py", line: 1, evidence, ...fields }))
        : undefined;
    const mended = about("y = 2", { title: "No test covers it", pattern: "untested" });
    await using server = await startModelServer(
      reviewScript({
        logic: (request) =>
          mended(request) ? undefined : about("y = 1", { suggestion: "y = 2" })(request),
        extra: mended,
        editor: () => ({ json: { fixes: [] } }),
        confirmer: () => ({ json: { verdicts: [{ index: 1, reason: "So.", defect: "gone" }] } }),
      }),
    );
    const engine = createEngine({ env: {}, cwd: repository.path });
    const model = { provider: "openai-compatible", baseUrl: server.baseUrl("openai-compatible") };
    await engine.review({ kind: "repository" }, model);
    return (await engine.fix()).report.findings.map(
      ({ outcome, reason }) => `${outcome}: ${reason}`,
    );
  };
  expect(await fixUnder("testing")).toEqual([expect.stringMatching(/^resolved/)]);
  expect(await fixUnder("{ name: testing, instructions: Test all }")).toEqual([
    expect.stringMatching(/^reverted.*No test covers it/),
  ]);
});
