import { glob, readFile } from "node:fs/promises";
import { delimiter, isAbsolute, join, posix } from "node:path";
import { pathWithin } from "../../path-within.ts";
import {
  allPrinted,
  type Check,
  type CheckContext,
  IncompleteCheckError,
  type Output,
  suiteFailed,
  type TestFailure,
  toCrashError,
  type Verdict,
} from "../check.ts";
import { VIRTUAL_ENVIRONMENTS } from "../environment.ts";
import {
  type Change,
  groupByProject,
  hasMarker,
  listAncestors,
  mayAffect,
  nameCheck,
} from "../projects.ts";
import { writePlugin } from "./pytest-plugin.ts";

const MARKERS = {
  "pytest.ini": true,
  ".pytest.ini": true,
  "pytest.toml": true,
  ".pytest.toml": true,
  "pyproject.toml": /^\[tool\.pytest\b/m,
  "tox.ini": /^\[pytest\]/m,
  "setup.cfg": /^\[tool:pytest\]/m,
} as const;
const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "requirements.txt"];
const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/;
const FLAGS = ["--verbosity=-1", "--tb=short", "-rfE", "--color=no", "--disable-warnings"];
/** An old failure must not keep the other tests from running, whatever the config says. */
const RUN_ALL = ["--maxfail=0", "--continue-on-collection-errors"];
const EXIT = { passed: 0, failed: 1, noTests: 5 };

export async function pytestChecks(change: Change): Promise<Check[]> {
  const withTests = findFoldersWithTests(change.paths);
  const projects = await groupByProject(
    change,
    mayAffect("python"),
    async (folder) => withTests.has(folder) || hasMarker(change, folder, MARKERS),
  );
  return projects.map(({ folder }) => ({
    name: nameCheck(folder, "pytest"),
    folder,
    install: "Install pytest in the project's .venv, or on the PATH.",
    packages: "python",
    async run(context) {
      const cache = `cache_dir=${join(context.temp, "pytest-cache")}`;
      const plugin = await writePlugin(context);
      const importPath = [...(await buildImportPath(folder, context)), plugin.folder];
      const env = { PYTHONPATH: importPath.join(delimiter) };
      const args = [...FLAGS, ...RUN_ALL, ...plugin.flags, "-o", cache];
      const output = await context.exec("pytest", args, { env });
      return verdictOf(output, await plugin.readFailures(), context.isBase);
    },
  }));
}

/** A test belongs to the nearest folder with a manifest, or else to the root. */
function findFoldersWithTests(paths: ReadonlySet<string>): Set<string> {
  const isProject = (folder: string): boolean =>
    !/(?:^|\/)tests?$/.test(folder) &&
    MANIFESTS.some((name) => paths.has(posix.join(folder, name)));
  const tests = [...paths].filter((path) => TEST_FILE.test(path));
  return new Set(tests.map((path) => listAncestors(posix.dirname(path)).find(isProject) ?? "."));
}

/** Editable installs point into the working tree, so the revision's own folders go before them. */
async function buildImportPath(
  folder: string,
  { root, original }: CheckContext,
): Promise<string[]> {
  const folders = [folder, join(folder, "src")];
  for (const above of listAncestors(folder)) {
    for (const name of VIRTUAL_ENVIRONMENTS) {
      const cwd = join(original, above, name);
      for await (const file of glob("{lib/*,Lib}/site-packages/*.pth", { cwd })) {
        const lines = (await readFile(join(cwd, file), "utf8")).split(/\r?\n/);
        folders.push(...lines.filter(isAbsolute).flatMap((to) => pathWithin(original, to) ?? []));
      }
    }
  }
  return folders.map((path) => join(root, path));
}

function verdictOf(output: Output, tests: TestFailure[], isBase: boolean): Verdict {
  const { exitCode, stdout, stderr } = output;
  if (exitCode === EXIT.passed || (exitCode === EXIT.noTests && isBase)) return {};
  if (exitCode === EXIT.noTests) {
    throw new IncompleteCheckError("It found no tests. Point `testpaths` in its config at them.");
  }
  const conftest = /^ImportError while loading conftest '(.*)'/m.exec(stderr)?.[1];
  const failed = conftest ? [{ file: conftest, name: "", output: stderr }] : tests;
  const onlyUnloaded = failed.length > 0 && failed.every(({ name }) => name === "");
  if (onlyUnloaded && !/\b\d+ passed\b/.test(stdout)) {
    const cause = /^E {3}(\w+Error\b.*)/m.exec(allPrinted(output))?.[1] ?? failed[0]?.file;
    throw new IncompleteCheckError(
      `It could not load the tests, so none ran. Install the project's dependencies, or mend the error: ${cause}`,
      suiteFailed(output, failed),
    );
  }
  // Python itself exits with 1, and prints nothing on stdout, when pytest fails to load.
  if (exitCode !== EXIT.failed || stdout.trim() === "") throw toCrashError(output);
  return suiteFailed(output, tests);
}
