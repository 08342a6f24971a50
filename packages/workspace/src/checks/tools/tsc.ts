import { join, resolve } from "node:path";
import { z } from "zod";
import {
  type Check,
  type CheckContext,
  IncompleteCheckError,
  type Remark,
  toCrashError,
} from "../check.ts";
import { type Change, groupByProject, hasMarker, nameCheck, SOURCES } from "../projects.ts";
import { includeDependents } from "./dependents.ts";
import { INSTALL_PACKAGES, requireInstalled } from "./package.ts";

const CONFIGS = /(?:^|\/)(?:tsconfig[^/]*|package)\.json$/;
const ERROR = /^(?:(\S.*?)\((\d+),\d+\): )?error (TS\d+): (.*(?:\n {2}.*)*)/gm;
const REFERENCE_NOT_BUILT = "TS6305";

const Config = z.object({
  files: z.array(z.string()).default([]),
  references: z.array(z.object({ path: z.string() })).default([]),
});

export async function tscChecks(change: Change): Promise<Check[]> {
  const projects = await groupByProject(
    await includeDependents(change),
    (path) => SOURCES.javascript.test(path) || CONFIGS.test(path),
    (folder) => hasMarker(change, folder, { "tsconfig.json": true }),
  );
  return projects.map(({ folder, files }) => ({
    name: nameCheck(folder, "tsc"),
    folder,
    install: INSTALL_PACKAGES,
    packages: "javascript",
    async run(context) {
      await requireInstalled(change, folder, context);
      const cwd = join(context.root, folder);
      const changed = new Set(files.map((file) => resolve(cwd, file)));
      let errors = "";
      for (const config of await findConfigsToCheck(join(cwd, "tsconfig.json"), changed, context)) {
        errors += await runTsc(config, context);
      }
      const remarks = parseTscErrors(errors);
      if (remarks.some(({ rule }) => rule === REFERENCE_NOT_BUILT)) {
        throw new IncompleteCheckError(
          "A referenced project is not built. Check the revision out, run `tsc --build`, and review again.",
        );
      }
      // An error on a line that didn't change may be a caller that the change broke.
      return errors === "" ? {} : { remarks, failures: errors };
    },
  }));
}

/** A config may hold no files of its own and only refer to others, which `tsc` alone would pass. */
async function findConfigsToCheck(
  first: string,
  changed: ReadonlySet<string>,
  { exec }: CheckContext,
): Promise<string[]> {
  const configs = new Set([first]);
  const unseen = new Set(changed);
  const toCheck: string[] = [];
  for (const config of configs) {
    const shown = await exec("tsc", ["--showConfig", "--project", config]);
    if (shown.exitCode !== 0) throw toCrashError(shown);
    const { files, references } = Config.parse(JSON.parse(shown.stdout));
    if (files.length > 0 || references.length === 0) toCheck.push(config);
    for (const file of files) unseen.delete(resolve(config, "..", file));
    if (files.length > 0 && unseen.size === 0) continue;
    for (const { path } of references) {
      configs.add(resolve(config, "..", path, path.endsWith(".json") ? "" : "tsconfig.json"));
    }
  }
  return toCheck;
}

async function runTsc(config: string, { exec, temp }: CheckContext): Promise<string> {
  // An incremental project writes this file even when it emits nothing else.
  const buildInfo = ["--incremental", "--tsBuildInfoFile", join(temp, "tsbuildinfo")];
  const flags = ["--noEmit", "--pretty", "false", ...buildInfo];
  const output = await exec("tsc", ["--project", config, ...flags]);
  if (output.exitCode === 0) return "";
  // After an error in its options, tsc checks no types.
  const inCode = parseTscErrors(output.stdout).some(({ path }) => path && !CONFIGS.test(path));
  if (!inCode) throw toCrashError(output);
  return output.stdout;
}

function parseTscErrors(text: string): Remark[] {
  return [...text.matchAll(ERROR)].map(([, path, line, rule, message = ""]) => ({
    path,
    line: Number(line) || undefined,
    rule,
    message,
    severity: "high",
    category: "correctness",
  }));
}
