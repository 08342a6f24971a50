import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Places } from "./tool.ts";

const run = promisify(execFile);

/** Resolves to the package's folder. Its install scripts, which may download more, don't run. */
export async function installFromNpm(
  { peers }: Places,
  name: string,
  version: string,
): Promise<string> {
  const spec = `${name}@${version}`;
  const folder = await installOnce(peers, spec, async (prefix) => {
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"];
    await run("npm", ["install", "--prefix", prefix, ...flags, spec], { cwd: prefix });
  });
  return join(folder, "node_modules", name);
}

/** Resolves to a virtual environment of its own. */
export function installFromPypi({ peers, python }: Places, specs: string[]): Promise<string> {
  return installOnce(peers, specs.join("+"), async (folder) => {
    // pyenv's python3.12 refuses to run unless that version is selected.
    await run(python, ["-m", "venv", folder], { env: { PYENV_VERSION: "3.12", ...process.env } });
    await run(join(folder, "bin/python"), ["-m", "pip", "install", "--quiet", ...specs]);
  });
}

async function installOnce(
  peers: string,
  spec: string,
  install: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = join(peers, spec.replace(/[^\w.]+/g, "-").replace(/^-/, ""));
  const stamp = join(folder, "installed");
  if (existsSync(stamp)) return folder;
  console.error(`Installing ${spec} into ${folder}`);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await install(folder);
  await writeFile(stamp, "");
  return folder;
}
