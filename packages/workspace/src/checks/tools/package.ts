import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { z } from "zod";
import { allPrinted, type Check, type CheckContext, Incomplete } from "../check.ts";
import { type Change, foldersUpFrom, mayAffect, nameIn, projectsOf } from "../projects.ts";

export const INSTALL_PACKAGES = "Install the project's dependencies with its package manager.";

const Names = z.record(z.string(), z.unknown()).optional();
const Manifest = z.object({
  scripts: z.object({ test: z.string().optional() }).optional(),
  dependencies: Names,
  devDependencies: Names,
});
type Manifest = z.infer<typeof Manifest>;

export async function testScriptChecks(change: Change): Promise<Check[]> {
  const projects = await projectsOf(change, mayAffect("javascript"), async (folder) => {
    const manifest = await manifestIn(change, folder);
    const script = manifest?.scripts?.test;
    // `npm init` writes a script that only fails.
    return manifest === null || (!!script && !script.includes("no test specified"));
  });
  return projects.map(({ folder }) => ({
    name: nameIn(folder, "npm test"),
    folder,
    install: `${INSTALL_PACKAGES} npm must be on the PATH.`,
    async run(context) {
      if ((await manifestIn(change, folder)) === null) {
        throw new Incomplete(`${posix.join(folder, "package.json")} can't be read. Mend its JSON.`);
      }
      await requireInstalled(change, folder, context);
      // Whatever installed the packages, npm runs the script: others may install before they run.
      const output = await context.exec("npm", ["run", "--silent", "test"]);
      return output.exitCode === 0 ? {} : { failures: allPrinted(output) };
    },
  }));
}

/** Without its dependencies every import fails, and the change would get the blame. */
export async function requireInstalled(
  change: Change,
  folder: string,
  { root }: CheckContext,
): Promise<void> {
  const folders = foldersUpFrom(folder);
  if (folders.some((above) => existsSync(join(root, above, "node_modules")))) return;
  const owner = folders.find((above) => change.paths.has(posix.join(above, "package.json")));
  const manifest = await manifestIn(change, owner ?? ".");
  if (Object.keys({ ...manifest?.dependencies, ...manifest?.devDependencies }).length > 0) {
    throw new Incomplete(`There is no node_modules. ${INSTALL_PACKAGES}`);
  }
}

/** Undefined when there is none, and null when it is broken. */
async function manifestIn(change: Change, folder: string): Promise<Manifest | null | undefined> {
  const text = await change.readText(posix.join(folder, "package.json"));
  if (text === null) return undefined;
  try {
    return Manifest.parse(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return null;
  }
}
