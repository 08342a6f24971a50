import { posix } from "node:path";
import { InputError } from "@revtrace/core";
import { phrase } from "@revtrace/core/internal";
import { type Layer, mergeLayers } from "./merge.ts";
import { parseLayer } from "./parse.ts";
import { unknownStages } from "./problems.ts";
import {
  formatReference,
  leavesRepository,
  type Pin,
  parseReference,
  type Reference,
} from "./reference.ts";
import { Config } from "./schema.ts";

const MOST_EXTENDED = 10;

/** Each rejects with an `InputError` if the file is missing. */
interface ConfigReaders {
  readOwn(path: string): Promise<string>;
  readPinned(pin: Pin, path: string): Promise<string>;
}

/** The config with all that it extends. Its `extends` then lists those files, as they were merged. */
export async function extendConfig(
  path: string,
  own: Layer,
  { readOwn, readPinned }: ConfigReaders,
): Promise<Config> {
  const layers = new Map<string, Layer>();
  let filesRead = 0;

  async function addExtended(from: Reference, layer: Layer, trail: string[]): Promise<void> {
    for (const text of [layer.extends ?? []].flat()) {
      const file = locate(text, from);
      const name = formatReference(file);
      if (trail.includes(name)) {
        throw new InputError(
          `These configs extend each other: ${[...trail, name].join(" → ")}. Remove one \`extends\`.`,
        );
      }
      if (layers.has(name)) continue;
      if (++filesRead > MOST_EXTENDED) {
        throw new InputError(`${path} extends over ${MOST_EXTENDED} files in all. Join some.`);
      }
      const extended = await readLayer(file);
      await addExtended(file, extended, [...trail, name]);
      layers.set(name, extended);
    }
  }

  async function readLayer(file: Reference): Promise<Layer> {
    const text = await (file.pin ? readPinned(file.pin, file.path) : readOwn(file.path));
    try {
      return parseLayer(text, formatReference(file));
    } catch (error) {
      if (!file.pin || !(error instanceof InputError)) throw error;
      throw new InputError(
        phrase`${error.problem}\nMend the shared config, and give \`extends\` the new commit.`,
      );
    }
  }

  await addExtended({ path }, own, [posix.normalize(path)]);
  const { extends: _named, ...merged } = [...layers.values(), own].reduce(mergeLayers);
  const config = Config.parse(merged);
  const [unknown] = unknownStages(config);
  if (unknown) {
    throw new InputError(
      phrase`${path}, with what it extends, ${unknown.path.join(".")}: ${unknown.message}`,
    );
  }
  return { ...config, extends: [...layers.keys()] };
}

function locate(text: string, from: Reference): Reference {
  const { path = text, pin } = parseReference(text) ?? {};
  if (pin) return { path, pin };
  const beside = posix.join(posix.dirname(from.path), path);
  if (from.pin && leavesRepository(beside)) {
    throw new InputError(
      `${formatReference(from)} extends ${text}, which is outside its repository. Name a file inside it.`,
    );
  }
  return { path: beside, pin: from.pin };
}
