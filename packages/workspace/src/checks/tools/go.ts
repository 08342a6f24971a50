import {
  type Check,
  crashed,
  Incomplete,
  type Output,
  type Remark,
  textOf,
  type Verdict,
} from "../check.ts";
import { type Change, hasMarker, mayAffect, nameIn, projectsOf } from "../projects.ts";

const PROBLEM = /^(vet: )?(\S.*?\.go):(\d+)(?::\d+)?: (.*(?:\n\t.*)*)/gm;
const MISSING_MODULE =
  /module lookup disabled by GOPROXY=off|missing go\.sum entry|no required module provides/;

export async function goChecks(change: Change): Promise<Check[]> {
  const modules = await projectsOf(change, mayAffect("go"), (folder) =>
    hasMarker(change, folder, { "go.mod": true }),
  );
  const install = "Install Go, and put it on the PATH.";
  // The whole module, since a change can break the packages that import it.
  return modules.flatMap(({ folder }): Check[] => [
    {
      name: nameIn(folder, "go vet"),
      folder,
      install,
      run: async ({ exec }) => vetVerdict(await exec("go", ["vet", "./..."])),
    },
    {
      name: nameIn(folder, "go test"),
      folder,
      install,
      run: async ({ exec }) => testVerdict(await exec("go", ["test", "-vet=off", "./..."])),
    },
  ]);
}

function vetVerdict(output: Output): Verdict {
  if (output.exitCode === 0) return {};
  requireModules(output);
  const remarks = [...output.stderr.matchAll(PROBLEM)].map(
    ([, typeError, path, line, message = ""]): Remark => ({
      path,
      line: Number(line),
      rule: typeError ? "compile" : "vet",
      message,
      severity: typeError ? "high" : "medium",
      category: "correctness",
    }),
  );
  if (remarks.length === 0) throw crashed(output);
  return { remarks };
}

function testVerdict(output: Output): Verdict {
  if (output.exitCode === 0) return {};
  requireModules(output);
  if (!/^FAIL\b/m.test(output.stdout)) throw crashed(output);
  return { failures: textOf(output) };
}

function requireModules({ stderr }: Output): void {
  const said = stderr.split("\n").find((line) => MISSING_MODULE.test(line));
  if (said === undefined) return;
  throw new Incomplete(
    `A module is missing, and checks download nothing. Run \`go mod download\` first, or \`go mod tidy\` if it is new. Go printed: ${said}`,
  );
}
