import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { messageOf } from "@revtrace/core";
import { MODEL_VARIABLES } from "@revtrace/models";
import { decodeText, findRepository } from "@revtrace/workspace";
import { parse } from "dotenv";
import { SECRET_VARIABLE } from "./cache/trust.ts";
import { warn } from "./stderr.ts";
import { DATABASE_VARIABLE } from "@revtrace/engine/internal";

/** The variables that came from `.env`. */
export const dotEnvVariables = new Set<string>();

/** Takes our own variables from `.env` in the working directory. The environment wins over it. */
export async function loadDotEnv(flagVariables: readonly string[]): Promise<void> {
  const known = new Set([...flagVariables, ...MODEL_VARIABLES, DATABASE_VARIABLE, SECRET_VARIABLE]);
  try {
    const path = resolve(".env");
    // Python's virtual environments are often folders of this name.
    if ((await stat(path)).isDirectory()) return;
    const wanted = Object.entries(parse(decodeText(await readFile(path)))).filter(
      ([name, value]) => known.has(name) && value !== "" && !process.env[name],
    );
    if (wanted.length === 0) return;
    if (await (await findRepository(process.cwd()))?.tracks(path)) {
      warn(
        "Ignoring .env: git tracks it, so a change could redirect your key. Untrack it with git rm --cached .env.",
      );
      return;
    }
    for (const [name, value] of wanted) {
      process.env[name] = value;
      dotEnvVariables.add(name);
    }
  } catch (error) {
    warn(`Ignoring .env: ${messageOf(error)}`);
  }
}
