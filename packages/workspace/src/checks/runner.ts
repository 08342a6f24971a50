import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { CheckResult, CheckRunner, CustomCheck, FileDiff } from "@revtrace/core";
import { errorMessage, LONGEST_TIMER_MS } from "@revtrace/core/internal";
import { BlobReader } from "../blob-reader.ts";
import { type Location, locate } from "../location.ts";
import { ObjectName, type Revisions } from "../revisions.ts";
import { withTempFolder } from "../sandbox.ts";
import { createSnapshot, type Snapshot } from "../snapshot.ts";
import { type Check, type CheckContext, IncompleteCheckError } from "./check.ts";
import { isCheckedOut, withCopy } from "./checkout.ts";
import { createCopyDoubtFinder, findPackageDoubt } from "./doubts.ts";
import { buildCheckEnvironment } from "./environment.ts";
import { execute } from "./execute.ts";
import { linkDependencies } from "./link-dependencies.ts";
import { type Change, listChangedPaths } from "./projects.ts";
import { incompleteResult, type ResultContext, toCheckResult } from "./results.ts";
import type { LocalPaths } from "./stable-text.ts";
import { customChecks } from "./tools/custom.ts";
import { goChecks } from "./tools/go.ts";
import { biomeChecks, eslintChecks } from "./tools/js-linters.ts";
import { testScriptChecks } from "./tools/package.ts";
import { pytestChecks } from "./tools/pytest.ts";
import { ruffChecks } from "./tools/ruff.ts";
import { tscChecks } from "./tools/tsc.ts";

const DEFAULT_TIMEOUT_MS = 300_000;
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
  /** Run after the detected checks. */
  custom?: CustomCheck[];
  /** For each check. Five minutes by default. */
  timeoutMs?: number;
  /** Where PATH and the other allowed variables come from. `process.env` by default. */
  env?: NodeJS.ProcessEnv;
  /** A base other than that of the revisions, from a repository that has it: this may be shallow. */
  base?: { commit: string; folder: string };
}

/** One side of a change, and the repository that holds it. */
interface Side {
  location: Location;
  revision: Revisions["head"];
  snapshot: Snapshot;
}

interface Site extends Omit<ResultContext, keyof LocalPaths> {
  original: string;
  isBase: boolean;
}

interface Request {
  files: readonly FileDiff[];
  signal: AbortSignal | undefined;
  /** All that apply, if left out. */
  names?: readonly string[];
  inPlace?: boolean;
}

export function checkRunner(
  location: Location,
  revisions: Revisions,
  snapshot: Snapshot,
  options: CheckOptions,
  edited?: ReadonlyMap<string, Buffer>,
): CheckRunner {
  const { custom = [] } = options;
  const original = location.root;
  const head: Side = { location, revision: revisions.head, snapshot };
  const runsInPlace = async (): Promise<boolean> => !edited && isCheckedOut(location, revisions);

  async function openBase(): Promise<Side> {
    const { base } = options;
    const holder = (base && (await locate(base.folder))) ?? location;
    const revision = ObjectName.parse(base?.commit ?? revisions.base);
    const snapshot = createSnapshot(holder, new BlobReader(holder.git), revision);
    return { location: holder, revision, snapshot };
  }

  async function runSide(side: Side, request: Request): Promise<CheckResult[]> {
    const { files, signal, names, inPlace } = request;
    const isBase = side !== head;
    const paths = await listPaths(side);
    const { readText } = side.snapshot;
    const change: Change = { paths, changed: listChangedPaths(files), readText };
    const detected = await Promise.all(DETECTORS.map((detect) => detect(change)));
    const checks = [...detected.flat(), ...customChecks(custom, change.changed)].filter(
      ({ name }) => names?.includes(name) ?? true,
    );
    if (checks.length === 0) return [];
    const runAll = async (root: string, findDoubt: Site["findDoubt"]): Promise<CheckResult[]> => {
      const results: CheckResult[] = [];
      // One at a time: test suites take every core, and may share ports and files.
      for (const check of checks) {
        const site = { root, original, paths, isBase, findDoubt };
        const result = await runCheck(check, site, options, signal);
        const doubt = isBase && (await findPackageDoubt(check, files, side.snapshot, snapshot));
        results.push(doubt ? { ...result, doubt } : result);
      }
      return results;
    };
    if (inPlace) return runAll(original, () => undefined);
    const copy = { name: basename(original), edited: isBase ? undefined : edited };
    return withCopy(side.location, side.revision, copy, async (root) => {
      await linkDependencies(original, root, paths);
      return runAll(
        root,
        await createCopyDoubtFinder(location, paths, await side.snapshot.submodules()),
      );
    });
  }

  return {
    limitedToPaths: custom.some(({ paths }) => paths),
    async run(files, signal) {
      signal?.throwIfAborted();
      try {
        return await runSide(head, { files, signal, inPlace: await runsInPlace() });
      } catch (error) {
        signal?.throwIfAborted();
        const cure = "Check it out yourself, and review the working tree.";
        return [notCheckedOut("checkout", "revision", error, cure)];
      }
    },

    async runInCopy(side, names, files, signal) {
      try {
        if (side === "base") return await runSide(await openBase(), { files, signal, names });
        return (await runsInPlace()) ? await runSide(head, { files, signal, names }) : [];
      } catch (error) {
        signal?.throwIfAborted();
        const cure = "Fetch it with all of its files, and review again.";
        return names.map((name) => notCheckedOut(name, side, error, cure));
      }
    },
  };
}

async function listPaths({ location, snapshot }: Side): Promise<Set<string>> {
  // The working tree's listing still names the files that were deleted from it.
  const present = [...(await snapshot.entries())].filter(
    ([path, { object }]) => object || existsSync(join(location.root, path)),
  );
  return new Set(present.map(([path]) => path));
}

function notCheckedOut(name: string, what: string, error: unknown, cure: string): CheckResult {
  const problem = `The ${what} could not be checked out: ${errorMessage(error)}. ${cure}`;
  return { name, outcome: "incomplete", problem, diagnostics: [], failures: "" };
}

function runCheck(
  check: Check,
  site: Site,
  { timeoutMs = DEFAULT_TIMEOUT_MS, env = process.env }: CheckOptions,
  signal: AbortSignal | undefined,
): Promise<CheckResult> {
  return withTempFolder(async (temp) => {
    const { root, original, isBase } = site;
    const { folder, install } = check;
    const setting = { ...site, roots: [root, original], temp };
    const deadline = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), LONGEST_TIMER_MS));
    const exec: CheckContext["exec"] = (program, args, options) =>
      execute(program, args, {
        cwd: join(root, folder),
        env: { ...buildCheckEnvironment(env, { root, folder, temp }), ...options?.env },
        shell: options?.shell ?? false,
        signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
        install,
      });
    try {
      const verdict = await check.run({ root, original, isBase, temp, exec });
      return toCheckResult(check, verdict, setting);
    } catch (error) {
      signal?.throwIfAborted();
      const late = `It was stopped after ${timeoutMs / 1000} s. Raise checkTimeout in revtrace.yaml, or make it quicker.`;
      return incompleteResult(
        check,
        deadline.aborted ? new IncompleteCheckError(late) : error,
        setting,
      );
    }
  });
}
