import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createTempFolder } from "@revtrace/testkit";

export interface Measured {
  seconds: number;
  /** User and system time, git's included. */
  cpuSeconds: number;
  /** The peak resident size of the largest process. */
  megabytes: number;
  stdout: string;
}

/** Partial, as with a line that no prompt can hold. */
const EXIT_INCOMPLETE = 3;

/** Runs Node under GNU time, with none of the user's settings or keys. */
export async function measureNode(args: readonly string[]): Promise<Measured> {
  using folder = createTempFolder();
  const figures = join(folder.path, "figures");
  const child = spawn("time", ["-qo", figures, "-f", "%e %U %S %M", process.execPath, ...args], {
    cwd: folder.path,
    env: { PATH: process.env.PATH, HOME: folder.path },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (![0, 1, EXIT_INCOMPLETE].includes(code) || stdout === "") {
    throw new Error(`The CLI exited with ${code}: ${stderr.slice(-2000)}`);
  }
  const [seconds = 0, user = 0, system = 0, kilobytes = 0] = readFileSync(figures, "utf8")
    .split(" ")
    .map(Number);
  const cpuSeconds = Math.round((user + system) * 100) / 100;
  return { seconds, cpuSeconds, megabytes: Math.round((kilobytes * 1024) / 1e6), stdout };
}
