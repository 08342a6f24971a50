import { posix } from "node:path";
import type { FileDiff } from "@revtrace/core";
import { splitRecords } from "../git.ts";
import type { Location } from "../location.ts";
import { decodePath, type Snapshot } from "../snapshot.ts";
import type { Check } from "./check.ts";
import { VIRTUAL_ENVIRONMENTS } from "./environment.ts";
import { listDependencies, parseManifest } from "./manifest.ts";
import { listAncestors } from "./projects.ts";

const SOMETHING_MISSING =
  /cannot find|can't open|could not (?:find|resolve)|failed to (?:load|resolve)|no such file|no module named|cannot import|not found|does not exist|no matching files|is missing/i;
const LINKED = ["node_modules", ...VIRTUAL_ENVIRONMENTS];

/** Makes a function that says why a failure may come from running in a copy, and not from the code. */
export async function createCopyDoubtFinder(
  location: Location,
  paths: ReadonlySet<string>,
  submodules: readonly string[],
): Promise<(output: string) => string | undefined> {
  const leftOut = await listLeftOut(location, submodules);
  const cure = "Mend the failure, or have the test command build what it needs.";
  return (output) => {
    const afterRoot = output.split(`${location.root}/`).slice(1);
    const own = afterRoot
      .map((rest) => /^[^\s:'"),]*/.exec(rest)?.[0] ?? "")
      .find((it) => paths.has(it));
    if (own) {
      return `A copy ran the working tree's ${own} in place of its own. Mend the failure, or the link or install that leads there.`;
    }
    for (const line of output.split("\n")) {
      if (/not a git repository/i.test(line)) return `It ran in a copy, which lacks .git. ${cure}`;
      if (line.includes("Failed to resolve entry for package")) {
        return `It ran in a copy, which lacks build output. ${cure}`;
      }
      const words = SOMETHING_MISSING.test(line)
        ? (line.match(/(?<=[/'"`.])[\w-]+|[\w-]+(?=\/)/g) ?? [])
        : [];
      const lacked = words.map((word) => leftOut.get(word)).find(Boolean);
      if (lacked) return `It ran in a copy, which lacks ${lacked}. ${cure}`;
    }
    return undefined;
  };
}

/** The ignored files and submodules of the working tree, by their names without an ending. */
async function listLeftOut(
  { git, bare }: Location,
  submodules: readonly string[],
): Promise<Map<string, string>> {
  const list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = bare ? [] : splitRecords(await git.run(list)).map(decodePath);
  return new Map(
    [...ignored, ...submodules]
      .filter((path) => !LINKED.includes(posix.basename(path)))
      .map((path) => [/[\w-]+/.exec(posix.basename(path))?.[0] ?? "", path]),
  );
}

const PINS = {
  javascript: /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/,
  python: /^(?:(?:uv|poetry|pdm|Pipfile)\.lock|(?:requirements|constraints).*\.txt)$/,
};
const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];

/** The base is checked with the head's packages, so a failure there may come from an upgrade. */
export async function findPackageDoubt(
  { packages, folder }: Check,
  files: readonly FileDiff[],
  base: Snapshot,
  head: Snapshot,
): Promise<string | undefined> {
  if (!packages) return undefined;
  const folders = listAncestors(folder);
  for (const { path, deletions, hunks } of files) {
    if (deletions === 0 || !folders.includes(posix.dirname(path))) continue;
    const name = posix.basename(path);
    const dropsPin = ({ kind, text }: { kind: string; text: string }): boolean =>
      kind === "deleted" && /\w ?[=<>~]= ?\d/.test(text);
    const isReplaced =
      packages === "javascript" && name === "package.json"
        ? replacesVersion(await base.readText(path), await head.readText(path))
        : PINS[packages].test(name) ||
          (packages === "python" &&
            PYTHON_MANIFESTS.includes(name) &&
            hunks.some(({ lines }) => lines.some(dropsPin)));
    if (isReplaced) {
      return `The change replaces packages in ${path}, and the base ran with those that are installed. Mend or skip what fails.`;
    }
  }
  return undefined;
}

function replacesVersion(before: string | null, after: string | null): boolean {
  const now = listDependencies(parseManifest(after));
  return Object.entries(listDependencies(parseManifest(before))).some(
    ([name, version]) => now[name] !== version,
  );
}
