import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { ForgeEvent } from "@revtrace/testkit";
import { parse } from "yaml";

type Texts = Record<string, string>;

export const ACTION_FOLDER = join(import.meta.dirname, "../..");
export const METADATA: { inputs: object; outputs: object; runs: { main: string } } = parse(
  readFileSync(join(ACTION_FOLDER, "action.yml"), "utf8"),
);

/** A machine that no other job has used. */
export interface Runner {
  temp: string;
  workspace: string;
}

export interface StepOptions {
  event: ForgeEvent;
  inputs: Texts;
  env: Texts;
  runner: Runner;
  /** Where the Action lies, if not where it was built. */
  folder?: string;
}

export interface Command {
  name: string;
  properties: Texts;
  text: string;
}

export interface StepResult {
  exitCode: number | null;
  outputs: Texts;
  summary: string;
  log: string;
  /** All that the runner would take for a command. */
  commands: Command[];
  /** The texts of the annotations that have no place. */
  said: string;
}

export function createRunner(parent: string): Runner {
  const home = mkdtempSync(join(parent, "runner-"));
  const runner = { temp: join(home, "temp"), workspace: join(home, "workspace") };
  for (const folder of Object.values(runner)) mkdirSync(folder);
  return runner;
}

/** Runs the Action as GitHub's runner does, with none of this machine's variables. */
export async function runStep(
  options: StepOptions,
  launch = (cwd: string, env: NodeJS.ProcessEnv) =>
    runBuilt(options.folder ?? ACTION_FOLDER, cwd, env),
): Promise<StepResult> {
  const { event, inputs, env, runner } = options;
  const commandFolder = mkdtempSync(join(runner.temp, "commands-"));
  const fileWith = (name: string, content = ""): string => {
    writeFileSync(join(commandFolder, name), content);
    return join(commandFolder, name);
  };
  const files = {
    GITHUB_EVENT_PATH: fileWith("event.json", JSON.stringify(event.payload)),
    GITHUB_OUTPUT: fileWith("output"),
    GITHUB_STEP_SUMMARY: fileWith("summary"),
  };
  demandDeclared(inputs, METADATA.inputs);
  const given = Object.keys(METADATA.inputs).map((name) => [
    `INPUT_${name.toUpperCase()}`,
    inputs[name] ?? "",
  ]);
  const variables = {
    PATH: process.env.PATH,
    HOME: runner.temp,
    RUNNER_TEMP: runner.temp,
    GITHUB_WORKSPACE: runner.workspace,
    ...event.env,
    ...files,
    ...Object.fromEntries(given),
    ...env,
  };
  const { exitCode, log } = await launch(runner.workspace, variables);
  const written = readFileSync(files.GITHUB_OUTPUT, "utf8").matchAll(
    /^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm,
  );
  const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
  demandDeclared(outputs, METADATA.outputs);
  const commands = log.split(/\r\n?|\n/).flatMap(commandIn);
  const own = commands.filter(({ name, properties }) => name !== "add-mask" && !properties.file);
  return {
    exitCode,
    outputs,
    summary: readFileSync(files.GITHUB_STEP_SUMMARY, "utf8"),
    log,
    commands,
    said: own.map((command) => `${command.name}: ${command.text}`).join("\n"),
  };
}

export type Ending = Pick<StepResult, "exitCode" | "log">;

async function runBuilt(folder: string, cwd: string, env: NodeJS.ProcessEnv): Promise<Ending> {
  const child = spawn(process.execPath, [join(folder, METADATA.runs.main)], { cwd, env });
  const [, ...streams] = await Promise.all([
    once(child, "close"),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { exitCode: child.exitCode, log: streams.join("\n") };
}

export function demandDeclared(used: object, declared: object): void {
  const unknown = Object.keys(used).find((name) => !(name in declared));
  if (unknown) throw new Error(`${unknown} is not declared.`);
}

function commandIn(line: string): Command[] {
  const match =
    /^\s*::([\w-]+) ?(.*?)::(.*)$/.exec(line) ?? /##\[([\w-]+) ?(.*?)\](.*)$/.exec(line);
  if (!match) return [];
  const [, name = "", list = "", data = ""] = match;
  const pairs = [...list.matchAll(/(\w+)=([^,]*)/g)];
  const properties = pairs.map(([, key, value = ""]) => [key, decodeURIComponent(value)]);
  return [{ name, properties: Object.fromEntries(properties), text: decodeURIComponent(data) }];
}
