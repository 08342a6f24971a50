import { existsSync } from "node:fs";
import { join } from "node:path";
import { type CheckResult, type CheckRunner, type CustomCheck, messageOf } from "@revtrace/core";
import type { Location } from "../location.ts";
import type { Revisions } from "../revisions.ts";
import type { Snapshot } from "../snapshot.ts";
import { type Check, type CheckContext, Incomplete } from "./check.ts";
import { withCheckout, withTempFolder } from "./checkout.ts";
import { environmentOf } from "./environment.ts";
import { execute } from "./execute.ts";
import { linkDependencies } from "./link-dependencies.ts";
import { type Change, changedPathsOf } from "./projects.ts";
import { incompleteResult, resultOf } from "./results.ts";
import { customCheck } from "./tools/custom.ts";
import { goChecks } from "./tools/go.ts";
import { biomeChecks, eslintChecks } from "./tools/js-linters.ts";
import { testScriptChecks } from "./tools/package.ts";
import { pytestChecks } from "./tools/pytest.ts";
import { ruffChecks } from "./tools/ruff.ts";
import { tscChecks } from "./tools/tsc.ts";

const DEFAULT_TIMEOUT_MS = 300_000;
/** Node's timers fire at once when given more. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const DETECTORS = [
  ruffChecks,
  pytestChecks,
  tscChecks,
  eslintChecks,
  biomeChecks,
  testScriptChecks,
  goChecks,
];

export interface CheckOptions {
  /** Run after the detected checks, whatever changed. */
  custom?: CustomCheck[];
  /** For each check. Five minutes by default. */
  timeoutMs?: number;
  /** Where PATH and the other allowed variables come from. `process.env` by default. */
  env?: NodeJS.ProcessEnv;
}

interface Site {
  root: string;
  original: string;
  paths: ReadonlySet<string>;
}

export function checkRunner(
  location: Location,
  revisions: Revisions,
  head: Snapshot,
  options: CheckOptions,
  edited?: ReadonlyMap<string, Buffer>,
): CheckRunner {
  const original = location.root;
  return {
    async run(files, signal) {
      signal?.throwIfAborted();
      let checks = (options.custom ?? []).map(customCheck);
      try {
        // The working tree's listing still names the files that were deleted from it.
        const present = [...(await head.entries())].filter(
          ([path, { object }]) => object || existsSync(join(original, path)),
        );
        const paths = new Set(present.map(([path]) => path));
        const change: Change = { paths, changed: changedPathsOf(files), readText: head.readText };
        const detected = await Promise.all(DETECTORS.map((detect) => detect(change)));
        checks = [...detected.flat(), ...checks];
        if (checks.length === 0) return [];
        const runAll = async (root: string): Promise<CheckResult[]> => {
          if (root !== original) await linkDependencies(original, root, paths);
          const results: CheckResult[] = [];
          // One at a time: test suites take every core, and may share ports and files.
          for (const check of checks) {
            results.push(await runCheck(check, { root, original, paths }, options, signal));
          }
          return results;
        };
        return await withCheckout(location, revisions, runAll, edited);
      } catch (error) {
        signal?.throwIfAborted();
        const problem = `The revision could not be checked out: ${messageOf(error)}. Check it out yourself, and review the working tree.`;
        return [
          { name: "checkout", outcome: "incomplete", problem, diagnostics: [], failures: "" },
        ];
      }
    },
  };
}

function runCheck(
  check: Check,
  { root, original, paths }: Site,
  { timeoutMs = DEFAULT_TIMEOUT_MS, env = process.env }: CheckOptions,
  signal: AbortSignal | undefined,
): Promise<CheckResult> {
  return withTempFolder(async (temp) => {
    const { folder, install } = check;
    const places = { roots: [root, original], temp };
    const deadline = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), MAX_TIMEOUT_MS));
    const exec: CheckContext["exec"] = (program, args, options) =>
      execute(program, args, {
        cwd: join(root, folder),
        env: { ...environmentOf(env, { root, folder, temp }), ...options?.env },
        shell: options?.shell ?? false,
        signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
        install,
      });
    try {
      const verdict = await check.run({ root, original, temp, exec });
      return resultOf(check, verdict, { ...places, root, paths });
    } catch (error) {
      signal?.throwIfAborted();
      const late = `It was stopped after ${timeoutMs / 1000} s. Raise checkTimeout in revtrace.yaml, or make it quicker.`;
      return incompleteResult(check, deadline.aborted ? new Incomplete(late) : error, places);
    }
  });
}
