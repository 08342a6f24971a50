import type { Config } from "./schema.ts";

/** The keys that one file sets. */
export type Layer = Partial<Config>;

const ABOUT_THE_MODEL = ["contextWindow", "baseModel", "price"] as const;
const ABOUT_THE_PROVIDER = ["model", "stageModels", "fallbackModels", ...ABOUT_THE_MODEL] as const;

/** Lays a config over the one that it extends. Rules add up, and for any other key `own` wins. */
export function mergeLayers(shared: Layer, own: Layer): Layer {
  const kept = { ...shared };
  for (const key of listOutdatedKeys(shared, own)) delete kept[key];
  return {
    ...kept,
    ...own,
    // The last pattern that fits decides, so a repository can take a path back with `!`.
    ignore: join(shared.ignore, own.ignore),
    sensitive: join(shared.sensitive, own.sensitive),
    instructions: join(shared.instructions, own.instructions),
    lenses: joinByName(shared.lenses, own.lenses),
    checks: joinByName(shared.checks, own.checks),
    stageModels: { ...kept.stageModels, ...own.stageModels },
  };
}

/** One provider's models mean nothing to another, and neither does one model's window or price. */
function listOutdatedKeys(shared: Layer, own: Layer): readonly (keyof Layer)[] {
  const replaces = (key: keyof Layer): boolean =>
    key in shared && key in own && shared[key] !== own[key];
  if (replaces("provider")) return ABOUT_THE_PROVIDER;
  return replaces("model") ? ABOUT_THE_MODEL : [];
}

function join<T>(shared: T[] = [], own: T[] = []): T[] {
  return [...shared, ...own];
}

function joinByName<T extends string | { name: string }>(shared: T[] = [], own: T[] = []): T[] {
  const getName = (entry: T): string => (typeof entry === "string" ? entry : entry.name);
  const replaced = new Set(own.map(getName));
  return [...shared.filter((entry) => !replaced.has(getName(entry))), ...own];
}
