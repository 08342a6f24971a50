import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { errorMessage } from "@revtrace/core/internal";
import { DATABASE_VARIABLE, SECRET_VARIABLE } from "@revtrace/engine/internal";
import { MODEL_VARIABLES } from "@revtrace/models";
import { AMBIENT_VARIABLES } from "@revtrace/models/internal";
import { findRepository } from "@revtrace/workspace";
import { decodeText } from "@revtrace/workspace/internal";
import { parse } from "dotenv";
import type { Cli } from "./io.ts";
import { warn } from "./stderr.ts";

/** Takes our own variables from `.env` in `folder`. The environment wins over it. */
export async function loadDotEnv(
  cli: Cli,
  folder: string,
  flagVariables: readonly string[],
): Promise<void> {
  const known = new Set([...flagVariables, ...MODEL_VARIABLES, DATABASE_VARIABLE, SECRET_VARIABLE]);
  try {
    const path = resolve(folder, ".env");
    // Python's virtual environments are often folders of this name.
    if ((await stat(path)).isDirectory()) return;
    const wanted = Object.entries(parse(decodeText(await readFile(path)))).filter(
      ([name, value]) => known.has(name) && value !== "" && !cli.env[name],
    );
    if (wanted.length === 0) return;
    if (await (await findRepository(folder))?.tracks(path)) {
      // Many projects keep their own cloud's region there.
      if (wanted.every(([name]) => AMBIENT_VARIABLES.includes(name))) return;
      warn(
        cli,
        "Ignoring .env: git tracks it, so a change could redirect your key. Untrack it with git rm --cached .env.",
      );
      return;
    }
    for (const [name, value] of wanted) {
      cli.env[name] = value;
      cli.dotEnvVariables.add(name);
    }
  } catch (error) {
    warn(cli, `Ignoring .env: ${errorMessage(error)}`);
  }
}
