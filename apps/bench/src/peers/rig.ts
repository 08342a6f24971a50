import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { ModelRequest, ScriptedReply } from "@revtrace/testkit";
import { git, type Range, readDiff } from "../histories.ts";
import { startDeadEnd } from "./dead-end.ts";
import { type Call, startTimedModel } from "./model.ts";
import { type Finished, runCommand } from "./process.ts";
import { FINDING, type Outcome, type Reading, type Tool, type Turn } from "./tool.ts";

export interface Trial {
  /** Names the files that `--keep` writes. */
  label: string;
  tool: Tool;
  change: Range;
  outcome: Outcome;
  home: string;
  delayMs: number;
  /** Replaces the scripted reply. */
  fault?: (turn: Turn, request: ModelRequest) => ScriptedReply;
}

export interface Run extends Finished, Reading {
  calls: Call[];
  /** What it printed besides its report. */
  log: string;
}

export interface Rig extends AsyncDisposable {
  emptyHome(): Promise<string>;
  run(trial: Trial): Promise<Run>;
}

/** Runs one tool at a time, in a checkout of the change, with nothing of the caller's but PATH. */
export async function startRig(scratch: string, keep: string | undefined): Promise<Rig> {
  const servers = new AsyncDisposableStack();
  const strictModel = servers.use(await startTimedModel({ lenient: false }));
  // A tool may send a broken reply back. Refusing that would add a second fault to the first.
  const lenientModel = servers.use(await startTimedModel({ lenient: true }));
  const deadEnd = servers.use(await startDeadEnd());
  // Node's compile cache lives here, so it stays warm from one run to the next.
  const shared = { PATH: process.env.PATH ?? "", LANG: "C.UTF-8", TMPDIR: scratch, ...deadEnd.env };

  return {
    emptyHome: () => mkdtemp(join(scratch, "home-")),
    async run({ label, tool, change, outcome, home, delayMs, fault }) {
      const { cwd, diffFile } = await checkOut(change, scratch);
      const model = fault ? lenientModel : strictModel;
      const job = { change, diffFile, baseUrl: model.baseUrl, home, scratch };
      const { reportFile, ...command } = await tool.command(job);
      const env = { ...shared, HOME: home, ...command.env };
      const script = async (request: ModelRequest): Promise<ScriptedReply> => {
        const turn = await tool.answer(request, outcome);
        return fault ? fault(turn, request) : turn.reply;
      };
      if (reportFile) await rm(reportFile, { force: true });
      const [finished, calls] = await model.during(script, delayMs, () =>
        runCommand({ ...command, env }, { cwd, watchMemory: delayMs > 0 }),
      );
      const { stdout, stderr } = finished;
      const report = reportFile ? await readFile(reportFile, "utf8").catch(() => "") : stdout;
      const log = stripVTControlCharacters(reportFile ? stdout + stderr : stderr);
      if (keep) await save(join(keep, `${label}.${tool.name}`), report, log, calls);
      const attempts = deadEnd.attempts.splice(0);
      if (attempts.length > 0) throw new Error(`It tried to reach ${attempts.join(", ")}.`);
      if (!report)
        throw new Error(`It exited ${finished.exitCode} with no report: ${log.slice(-300)}`);
      return { ...finished, ...tool.read(report), calls, log };
    },
    [Symbol.asyncDispose]: () => servers.disposeAsync(),
  };
}

/** Borrows the history's objects, and writes nothing to it. */
async function checkOut(
  change: Range,
  scratch: string,
): Promise<{ cwd: string; diffFile: string }> {
  const name = basename(change.repository);
  const cwd = join(scratch, name);
  if (!existsSync(cwd)) {
    git(scratch, "init", "--quiet", "--initial-branch=main", cwd);
    const objects = git(change.repository, "rev-parse", "--git-path", "objects").trim();
    await writeFile(join(cwd, ".git/objects/info/alternates"), resolve(change.repository, objects));
  }
  git(cwd, "checkout", "--quiet", "--force", "-B", "change", change.head);
  git(cwd, "branch", "--force", "main", change.base);
  const diffFile = join(scratch, "change.diff");
  await writeFile(diffFile, readDiff(change));
  return { cwd, diffFile };
}

async function save(folder: string, report: string, log: string, calls: Call[]): Promise<void> {
  const exchanges = calls.map(({ request, ...rest }) => ({ request: request.body, ...rest }));
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "report"), report);
  await writeFile(join(folder, "log"), log);
  await writeFile(join(folder, "calls.json"), JSON.stringify(exchanges, null, 2));
}

export function reportsDefect({ findings }: Reading, { defect }: Outcome): boolean {
  return findings.some(
    ({ text, path }) => text.includes(FINDING) && (!path || path === defect?.path),
  );
}

/** Throws unless the tool came to the scripted outcome: a run that didn't would flatter it. */
export function checkOutcome(
  run: Pick<Run, "exitCode" | "log" | keyof Reading>,
  outcome: Outcome,
): void {
  if (run.complaint) throw new Error(`It says: ${run.complaint}`);
  if (run.exitCode !== 0) throw new Error(`It exited ${run.exitCode}: ${run.log.slice(-300)}`);
  if (outcome.defect && !reportsDefect(run, outcome))
    throw new Error("It didn't report the scripted finding.");
  const scripted = outcome.defect ? 1 : 0;
  if (run.findings.length !== scripted)
    throw new Error(`It reported ${run.findings.length} findings, not ${scripted}.`);
}
