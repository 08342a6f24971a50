import { z } from "zod";
import {
  allPrinted,
  type Check,
  IncompleteCheckError,
  type Output,
  type Remark,
  suiteFailed,
  toCrashError,
  type Verdict,
} from "../check.ts";
import { readGoTests } from "../formats/go-test.ts";
import { type Change, groupByProject, hasMarker, mayAffect, nameCheck } from "../projects.ts";

const COMPILE_ERROR = /^(?:vet: )?(\S.*?\.go:\d+(?::\d+)?): (.*(?:\n\t.*)*)/gm;
const MISSING_MODULE =
  /module lookup disabled by GOPROXY=off|missing go\.sum entry|no required module provides/;

const TEST_ARGUMENTS = ["test", "-vet=off", "-failfast=false", "./..."];

const Found = z.union([
  z.array(z.object({ posn: z.string(), message: z.string() })),
  z.object({ error: z.string() }),
]);
/** By package, then by analyzer. */
const VetReport = z.record(z.string(), z.record(z.string(), Found));

export async function goChecks(change: Change): Promise<Check[]> {
  const modules = await groupByProject(change, mayAffect("go"), (folder) =>
    hasMarker(change, folder, { "go.mod": true }),
  );
  const install = "Install Go, and put it on the PATH.";
  // The whole module, since a change can break the packages that import it.
  return modules.flatMap(({ folder }): Check[] => [
    {
      name: nameCheck(folder, "go vet"),
      folder,
      install,
      run: async ({ exec }) => readVetOutput(await exec("go", ["vet", "-json", "./..."])),
    },
    {
      name: nameCheck(folder, "go test"),
      folder,
      install,
      run: async ({ exec }) => testVerdict(await exec("go", TEST_ARGUMENTS)),
    },
  ]);
}

/** With `-json`, vet fails only on code that doesn't compile, which it reports as plain lines. */
function readVetOutput(output: Output): Verdict {
  requireModules(output);
  const errors = [...output.stderr.matchAll(COMPILE_ERROR)].map(([, position = "", message = ""]) =>
    toRemark(position, { rule: "compile", message, severity: "high" }),
  );
  if (output.exitCode !== 0 && errors.length === 0) throw toCrashError(output);
  // One object for each package: on stdout or on stderr, by Go's version.
  const reports = allPrinted(output).match(/^\{$[\s\S]*?^\}$/gm) ?? [];
  return { remarks: [...errors, ...reports.flatMap(readVetReport)] };
}

function readVetReport(json: string): Remark[] {
  const analyzers = Object.values(VetReport.parse(JSON.parse(json))).flatMap((byName) =>
    Object.entries(byName),
  );
  return analyzers.flatMap(([rule, found]) => {
    if ("error" in found) {
      throw new IncompleteCheckError(
        `Its ${rule} analyzer failed. Run it by hand and mend this: ${found.error}`,
      );
    }
    return found.map(({ posn, message }) => toRemark(posn, { rule, message, severity: "medium" }));
  });
}

function toRemark(position: string, said: Pick<Remark, "rule" | "message" | "severity">): Remark {
  const [, path, line] = /^(.*?):(\d+)(?::\d+)?$/.exec(position) ?? [];
  return { ...said, path, line: Number(line) || undefined, category: "correctness" };
}

function testVerdict(output: Output): Verdict {
  if (output.exitCode === 0) return {};
  requireModules(output);
  if (!/^FAIL\b/m.test(output.stdout)) throw toCrashError(output);
  // A panic or an exit ends its package's tests.
  const stoppedEarly = /^(?:panic: |fatal error: |exit status \d)/m.test(output.stdout);
  return suiteFailed(output, readGoTests(output), stoppedEarly);
}

function requireModules({ stderr }: Output): void {
  const said = stderr.split("\n").find((line) => MISSING_MODULE.test(line));
  if (said === undefined) return;
  throw new IncompleteCheckError(
    `A module is missing, and checks download nothing. Run \`go mod download\` first, or \`go mod tidy\` if it is new. Go printed: ${said}`,
  );
}
