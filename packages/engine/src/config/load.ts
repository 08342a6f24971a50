import { createReadStream } from "node:fs";
import { realpath } from "node:fs/promises";
import { posix, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError, type Phrase, parseDiff, type Workspace } from "@revtrace/core";
import { errorMessage, ifAvailable, phrase, setting } from "@revtrace/core/internal";
import { decodeText } from "@revtrace/workspace/internal";
import type { Change } from "../change/change.ts";
import type { Setup } from "../setup.ts";
import type { Layer } from "./merge.ts";
import { Config } from "./schema.ts";
import type { SharedOptions } from "./shared.ts";

export const CONFIG_NAMES = ["revtrace.yaml", "revtrace.yml"];
/** More than any config that the parser takes, so a wrong file is refused without being read whole. */
const MAX_BYTES_READ = 1_000_000;

/**
 * From `file`, or else from the base revision, so that a change can't write its own rules. What it
 * extends is merged in.
 */
export async function loadConfig(
  setup: Setup,
  file: string | undefined,
  workspace: Workspace | undefined,
  options: SharedOptions = {},
): Promise<Config> {
  const own =
    file === undefined
      ? await findBaseLayer(workspace)
      : { name: file, layer: await parse(await readConfigFile(setup.cwd, file), file) };
  if (!own?.layer.extends) return Config.parse(own?.layer ?? {});

  const { extendConfig } = await import("./extend.ts");
  return extendConfig(own.name.replaceAll(sep, "/"), own.layer, {
    async readOwn(path) {
      if (file !== undefined) return readConfigFile(setup.cwd, path);
      const text = workspace && (await readBaseConfig(path, workspace));
      if (typeof text === "string") return text;
      throw new InputError(
        `The config extends ${path}, which the base revision lacks. Commit it, or correct \`extends\`.`,
      );
    },
    // The forge's client is slow to load, and most reviews don't need it.
    readPinned: async (pin, path) =>
      (await import("./shared.ts")).readShared(setup, pin, path, options),
  });
}

async function findBaseLayer(
  workspace: Workspace | undefined,
): Promise<{ name: string; layer: Layer } | undefined> {
  const texts = await Promise.all(
    CONFIG_NAMES.map((name) => workspace && readBaseConfig(name, workspace)),
  );
  const [found, another] = CONFIG_NAMES.flatMap((name, at) =>
    typeof texts[at] === "string" ? { name, text: texts[at] } : [],
  );
  if (!found) return undefined;
  try {
    if (another) throw new InputError(`Keep only one of ${CONFIG_NAMES.join(" and ")}.`);
    return { name: found.name, layer: await parse(found.text, found.name) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(phrase`${error.problem}\nThe config is read from the base revision.`, {
      remedy: phrase`Until that is mended, pass a good one with ${setting.config}.`,
      fallback: "Mend it there.",
    });
  }
}

/** Going on without a linked config would send a model the paths that it ignores. */
async function readBaseConfig(name: string, workspace: Workspace): Promise<string | null> {
  const target = await workspace.readBaseLink?.(name);
  const linked = target && !posix.isAbsolute(target) && posix.join(posix.dirname(name), target);
  const text = await workspace.readFile(linked || name, "base");
  if (!target || text !== null) return text;
  const orPassIt = ifAvailable(phrase`, or pass ${setting.config} ${name}`);
  throw new InputError(
    `In the base revision, ${name} is a symlink to something other than a file of the repository.`,
    { remedy: phrase`Commit the file in place of the link${orPassIt}.` },
  );
}

/** Says so when the change adds, edits or removes a config. */
export async function warnOfConfigEdits(
  cwd: string,
  file: string | undefined,
  { input, address, workspace }: Change,
): Promise<Phrase[]> {
  const given =
    file !== undefined && address ? await pathInside(address.root, resolve(cwd, file)) : undefined;
  // Parsing a large diff a second time is worth avoiding.
  const names = CONFIG_NAMES.concat(given ?? []).filter((name) => input.diff.includes(name));
  if (names.length === 0) return [];
  const paths = parseDiff(input.diff).files.flatMap((each) => [each.path, each.previousPath]);
  return [...new Set(names)]
    .filter((name) => paths.includes(name))
    .map((name) => phrase`The change edits the config, ${name}. ${whatApplies(name)}`);

  function whatApplies(name: string): Phrase {
    if (name === given)
      return phrase`This review follows the edited file, because ${setting.config} names it.`;
    if (file !== undefined)
      return phrase`This review follows the file that ${setting.config} names.`;
    const followed = workspace ? "follows the base revision's rules" : "uses no config";
    return {
      message: `This review ${followed}.`,
      remedy: phrase`To try the new ones, pass ${setting.config} ${name}.`,
    };
  }
}

/** Most repositories have no config, and need not wait for the YAML parser to load. */
async function parse(text: string, name: string): Promise<Layer> {
  return (await import("./parse.ts")).parseLayer(text, name);
}

async function readConfigFile(cwd: string, file: string): Promise<string> {
  try {
    return decodeText(await buffer(createReadStream(resolve(cwd, file), { end: MAX_BYTES_READ })));
  } catch (error) {
    throw new InputError(`Can't read ${file} (${errorMessage(error)}).`, {
      remedy: phrase`Give ${setting.config} a YAML file.`,
    });
  }
}

async function pathInside(root: string, file: string): Promise<string> {
  return relative(root, await realpath(file).catch(() => file)).replaceAll(sep, "/");
}
