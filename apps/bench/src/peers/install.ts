import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const PEERS = join(homedir(), ".cache/revtrace-peers");

/** Resolves to the package's folder. Its install scripts, which may download more, don't run. */
export async function installFromNpm(name: string, version: string): Promise<string> {
  const spec = `${name}@${version}`;
  const folder = await installOnce(spec, async (prefix) => {
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"];
    await run("npm", ["install", "--prefix", prefix, ...flags, spec], { cwd: prefix });
  });
  return join(folder, "node_modules", name);
}

/** Resolves to a virtual environment of its own. */
export function installFromPypi(specs: string[]): Promise<string> {
  return installOnce(specs.join("+"), async (folder) => {
    // pyenv's python3.12 refuses to run unless that version is selected.
    const env = { PYENV_VERSION: "3.12", ...process.env };
    await run("python3.12", ["-m", "venv", folder], { env });
    await run(join(folder, "bin/python"), ["-m", "pip", "install", "--quiet", ...specs]);
  });
}

async function installOnce(
  spec: string,
  install: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = join(PEERS, spec.replace(/[^\w.]+/g, "-").replace(/^-/, ""));
  const stamp = join(folder, "installed");
  if (existsSync(stamp)) return folder;
  console.error(`Installing ${spec} into ${folder}`);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await install(folder);
  await writeFile(stamp, "");
  return folder;
}
