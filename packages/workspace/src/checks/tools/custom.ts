import type { CustomCheck } from "@revtrace/core";
import { errorMessage, matchPaths } from "@revtrace/core/internal";
import {
  allPrinted,
  type Check,
  IncompleteCheckError,
  type Output,
  suiteFailed,
  toCrashError,
  type Verdict,
} from "../check.ts";
import { readCheckstyle } from "../formats/checkstyle.ts";
import { readJUnit } from "../formats/junit.ts";
import { RDJSON } from "../formats/rdjson.ts";
import { describeParseError, type Format, refuseOutput } from "../formats/read-json.ts";
import { SARIF } from "../formats/sarif.ts";
import { type Report, watchReports } from "../report-files.ts";

interface Reader {
  name: string;
  /** Throws when the text is not in this format. */
  read(text: string): Promise<Verdict>;
}

const fromJson = ({ name, readRemarks }: Format): Reader => ({
  name,
  read: async (text) => ({ remarks: readRemarks(JSON.parse(text)) }),
});

const READERS: Record<CustomCheck["format"], Reader> = {
  sarif: fromJson(SARIF),
  rdjson: fromJson(RDJSON),
  checkstyle: { name: "Checkstyle XML", read: readCheckstyle },
  junit: { name: "JUnit XML", read: readJUnit },
};

/** What pytest, and Maven for a module, print when a failure keeps other tests from running. */
const STOPPED_EARLY = /^!+ (?:stopping after|Interrupted:) \d|^\[INFO\] .* SKIPPED$/m;

/** Those whose `paths`, if they have any, hold a changed file. */
export function customChecks(all: readonly CustomCheck[], changed: readonly string[]): Check[] {
  return all.filter(({ paths }) => !paths || changed.some(matchPaths(paths))).map(toCheck);
}

function toCheck({ name, command, format, report }: CustomCheck): Check {
  return {
    name,
    folder: ".",
    install: "Install it, or correct the command under `checks` in revtrace.yaml.",
    async run({ exec, root }) {
      const readReports = report && (await watchReports(root, [report].flat()));
      const output = await exec(command, [], { shell: true });
      try {
        const reports = readReports ? await readReports() : [{ name: "", text: output.stdout }];
        return await judgeReports(reports, READERS[format], output);
      } catch (error) {
        if (output.exitCode === 0 || !(readReports || format === "junit")) throw error;
        const crash = toCrashError(output).message;
        const cause = errorMessage(error);
        // Tests that no longer compile leave no report, and the base shows whose fault that is.
        const verdict = format === "junit" ? suiteFailed(output, []) : {};
        throw new IncompleteCheckError(cause === crash ? cause : `${cause} ${crash}`, verdict);
      }
    },
  };
}

async function judgeReports(reports: Report[], reader: Reader, output: Output): Promise<Verdict> {
  const verdicts: Verdict[] = [];
  for (const report of reports) verdicts.push(await readReport(report, reader, output));
  const remarks = verdicts.flatMap((verdict) => verdict.remarks ?? []);
  const failedTests = verdicts.flatMap((verdict) => verdict.failedTests ?? []);
  // Tools exit with an error when they find something, so that alone is no crash.
  if (output.exitCode !== 0 && remarks.length + failedTests.length === 0)
    throw toCrashError(output);
  if (failedTests.length === 0) return { remarks };
  const failures = failedTests.map((test) => `${test.name}\n${test.output}`).join("\n\n");
  return { remarks, failedTests, failures, stoppedEarly: STOPPED_EARLY.test(allPrinted(output)) };
}

async function readReport(
  { name, text }: Report,
  reader: Reader,
  output: Output,
): Promise<Verdict> {
  try {
    return await reader.read(text);
  } catch (error) {
    if (error instanceof IncompleteCheckError) throw error;
    if (!name) throw refuseOutput(output, reader.name, error);
    throw new IncompleteCheckError(
      `${name} is not ${reader.name}. Correct \`format\` or \`report\` in revtrace.yaml. ${describeParseError(error, text)}`,
    );
  }
}
