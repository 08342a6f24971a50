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
