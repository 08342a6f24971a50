import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import {
  allPrinted,
  type Check,
  type CheckContext,
  IncompleteCheckError,
  suiteFailed,
} from "../check.ts";
import { readJavaScriptTests } from "../formats/javascript-tests.ts";
import { listDependencies, type Manifest, parseManifest } from "../manifest.ts";
import {
  type Change,
  groupByProject,
  hasMarker,
  listAncestors,
  mayAffect,
  nameCheck,
} from "../projects.ts";
import { includeDependents } from "./dependents.ts";

export const INSTALL_PACKAGES = "Install the project's dependencies with its package manager.";

const NO_TESTS = /^(?:Error: )?No test(?:s| files) found/m;
const RUNS_TESTS = /\b(?:vitest|jest|mocha)\b|--test\b|(?:run|npm|yarn) test|\bnode .{0,200}test/;
const MOCHA_CONFIGS = ["js", "cjs", "mjs", "json", "jsonc", "yaml", "yml"];

export async function testScriptChecks(change: Change): Promise<Check[]> {
  const projects = await groupByProject(
    await includeDependents(change),
    mayAffect("javascript"),
    async (folder) => {
      const manifest = await readManifest(change, folder);
      const script = manifest?.scripts?.test;
      // `npm init` writes a script that only fails.
      return manifest === null || (!!script && !script.includes("no test specified"));
    },
  );
  return projects.map(({ folder }) => ({
    name: nameCheck(folder, "npm test"),
    folder,
    install: `${INSTALL_PACKAGES} npm must be on the PATH.`,
    packages: "javascript",
    async run(context) {
      const manifest = await readManifest(change, folder);
      if (manifest === null) {
        throw new IncompleteCheckError(
          `${posix.join(folder, "package.json")} can't be read. Mend its JSON.`,
        );
      }
      await requireInstalled(change, folder, context);
      // Whatever installed the packages, npm runs the script: others may install before they run.
      const output = await context.exec("npm", ["run", "--silent", "test"]);
      const printed = allPrinted(output);
      if (output.exitCode === 0 || (context.isBase && NO_TESTS.test(printed))) return {};
      const { tests, runs, stoppedEarly } = readJavaScriptTests(printed);
      const script = manifest?.scripts?.test ?? "";
      const bails =
        stoppedEarly || skipsCommands(script, runs) || (await mochaBails(change, folder));
      return suiteFailed(output, tests, bails);
    },
  }));
}

/** In `a && b`, a failure of `a` keeps `b` from running. */
function skipsCommands(script: string, runs: number): boolean {
  const commands = script.split("&&");
  const first = commands.findIndex((command) => RUNS_TESTS.test(command));
  return commands.length - Math.max(first, 0) > runs;
}

/** Mocha's output doesn't say that it left tests out. */
async function mochaBails(change: Change, folder: string): Promise<boolean> {
  const setting = /\bbail["']?\s*:\s*true/;
  return hasMarker(change, folder, {
    ...Object.fromEntries(MOCHA_CONFIGS.map((ending) => [`.mocharc.${ending}`, setting])),
    "package.json": new RegExp(String.raw`${setting.source}|mocha\b.{0,500} (?:--bail|-b)\b`),
  });
}

/** Without its dependencies every import fails, and the change would get the blame. */
export async function requireInstalled(
  change: Change,
  folder: string,
  { root }: CheckContext,
): Promise<void> {
  const folders = listAncestors(folder);
  if (folders.some((above) => existsSync(join(root, above, "node_modules")))) return;
  const owner = folders.find((above) => change.paths.has(posix.join(above, "package.json")));
  const manifest = await readManifest(change, owner ?? ".");
  if (Object.keys(listDependencies(manifest)).length > 0) {
    throw new IncompleteCheckError(`There is no node_modules. ${INSTALL_PACKAGES}`);
  }
}

async function readManifest(change: Change, folder: string): Promise<Manifest | null | undefined> {
  return parseManifest(await change.readText(posix.join(folder, "package.json")));
}
