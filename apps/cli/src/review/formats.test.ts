import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { runCli } from "../testing/cli.ts";

test.each(["sarif", "rdjson", "codequality"])(
  "--format %s gives the findings, and a report even for an input error",
  async (format) => {
    using repository = createTempRepository({ "app.js": "export const answer = 42;\n" });
    repository.write({ "app.js": "export const answer = (request) => eval(request.body);\n" });
    const revtrace = (...args: string[]) =>
      runCli([...args, "--format", format], { cwd: repository.path });

    const { stdout } = await revtrace("--provider", "none");
    expect(JSON.stringify(JSON.parse(stdout))).toMatch(/"(path|uri)":"app.js"/);

    const stopped = await revtrace("--base", "nowhere");
    expect(stopped.exitCode).toBe(2);
    expect(JSON.stringify(JSON.parse(stopped.stdout))).toContain("Input error: Revtrace did not");

    const timeline = await revtrace("show", "--timeline");
    expect(timeline.stderr).toContain(`--timeline has no ${format} format`);
  },
);
