import { join } from "node:path";
import { createEngine, type Engine, type EngineEvent, type EngineOptions } from "@revtrace/engine";
import { FLAG_NAMES } from "./flag-names.ts";
import type { Cli } from "./io.ts";
import { say, warn } from "./stderr.ts";

export type StateFlags = { repo?: string } & Pick<EngineOptions, "stateDir" | "local">;
export type Started = Extract<EngineEvent, { type: "started" }>;

/** An engine whose progress and warnings go to stderr. */
export function openEngine(...args: Parameters<typeof toEngineOptions>): Engine {
  return createEngine(toEngineOptions(...args));
}

export function toEngineOptions(
  cli: Cli,
  { repo, stateDir, local }: StateFlags = {},
  onStarted?: (event: Started) => void,
): EngineOptions {
  const grammarFolder = cli.bundleFolder && join(cli.bundleFolder, "grammars");
  const onEvent = (event: EngineEvent): void => {
    if (event.type === "started") onStarted?.(event);
    else (event.type === "warning" ? warn : say)(cli, event.message);
  };
  return { ...cli, grammarFolder, repo, stateDir, local, settingNames: FLAG_NAMES, onEvent };
}
