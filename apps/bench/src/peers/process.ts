import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { sum } from "../statistics.ts";

export interface Command {
  file: string;
  args: string[];
  env: Record<string, string>;
}

export interface Finished {
  exitCode: number;
  stdout: string;
  stderr: string;
  wallMs: number;
  /** Only if it was watched. */
  peakBytes: number | undefined;
}

const SAMPLE_MS = 20;
const TIMEOUT_MS = 120_000;

/** Runs with exactly `env`. Watching memory costs time, so the shortest runs go without. */
export async function runCommand(
  { file, args, env }: Command,
  { cwd, watchMemory }: { cwd: string; watchMemory: boolean },
): Promise<Finished> {
  const startedAt = performance.now();
  const child = spawn(file, args, {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: TIMEOUT_MS,
  });
  let peakBytes = 0;
  const sample = (): void => {
    const tree = memoryOfTree(String(child.pid));
    // One process's own high-water mark catches a peak between two samples.
    peakBytes = Math.max(peakBytes, sum(tree.map((p) => p.now)), ...tree.map((p) => p.highest));
  };
  const sampler = watchMemory ? setInterval(sample, SAMPLE_MS) : undefined;
  try {
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    const wallMs = performance.now() - startedAt;
    if (child.exitCode === null) throw new Error(`It was ended by ${child.signalCode}.`);
    return { exitCode: child.exitCode, stdout, stderr, wallMs, peakBytes: peakBytes || undefined };
  } finally {
    clearInterval(sampler);
  }
}

/** Resident bytes of a process and its descendants, from Linux's /proc. */
function memoryOfTree(pid: string, parentCommand?: string): { now: number; highest: number }[] {
  try {
    const command = readFileSync(`/proc/${pid}/cmdline`, "utf8");
    // Between fork and exec, a child would count its parent's pages a second time.
    if (command === parentCommand) return [];
    const status = readFileSync(`/proc/${pid}/status`, "utf8");
    const bytes = (field: RegExp): number => 1024 * Number(field.exec(status)?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return [
      { now: bytes(/^VmRSS:\s*(\d+)/m), highest: bytes(/^VmHWM:\s*(\d+)/m) },
      ...children.flatMap((child) => memoryOfTree(child, command)),
    ];
  } catch {
    // It ended while it was being read.
    return [];
  }
}
