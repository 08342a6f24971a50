import { release } from "node:os";
import { formatCount } from "@revtrace/core/internal";
import type { Diagnosis, DoctorOptions } from "@revtrace/engine";
import { plainText } from "@revtrace/report";
import { createColors } from "picocolors";
import manifest from "../../package.json" with { type: "json" };
import { openEngine, type StateFlags } from "../engine.ts";
import { EXIT } from "../exit-code.ts";
import type { Cli } from "../io.ts";
import { takesColor, writeOutput } from "../output.ts";
import { say } from "../stderr.ts";

export async function doctor(
  cli: Cli,
  flags: DoctorOptions & StateFlags & { format?: string },
): Promise<void> {
  if (cli.stderr.isTTY) say(cli, "Checking the set-up…");
  const diagnosis = await openEngine(cli, flags).doctor(flags);
  const about = {
    version: manifest.version,
    node: process.versions.node,
    platform: `${process.platform} ${release()} ${process.arch}`,
  };
  const heading = `Revtrace ${about.version}, Node ${about.node}, ${about.platform}`;
  const text =
    flags.format === "json"
      ? JSON.stringify({ ...about, ...diagnosis }, null, 2)
      : `${heading}\n\n${render(diagnosis, takesColor(cli, cli.stdout))}`;
  await writeOutput(cli, text);
  cli.exitCode = diagnosis.passed ? EXIT.passed : EXIT.findings;
}

function render({ checks }: Diagnosis, color: boolean): string {
  const { green, red, dim } = createColors(color);
  const marks = { passed: green("pass"), failed: red("FAIL"), skipped: dim("skip") };
  const width = Math.max(...checks.map(({ name }) => name.length));
  const lines = checks.map(
    ({ name, status, message }) => `${marks[status]}  ${name.padEnd(width)}  ${plainText(message)}`,
  );
  const failures = checks.filter(({ status }) => status === "failed").length;
  const verdict = failures > 0 ? `${formatCount(failures, "check")} failed.` : "Ready to review.";
  return [...lines, "", verdict].join("\n");
}
