import { Backtest } from "@revtrace/eval";
import {
  claim,
  createTempRepository,
  lensReply,
  type ModelRequest,
  type ModelScript,
  type ModelServer,
  reviewScript,
  type ScriptedReply,
  startModelServer,
  type TempRepository,
} from "@revtrace/testkit";
import { type CliResult, readPrinted, runCli, toModelFlags } from "../testing/cli.ts";

export const faultyLine = (name: string): string => `    return sum(${name}_items[1:])`;
const source = (name: string, line: string): string =>
  `def total_${name}(${name}_items):\n${line}\n`;

/** Commits a bug in `<name>.py` and an unrelated change, and gives a function that fixes the bug. */
export function shipBug(repository: TempRepository, name: string, message = `Add ${name}`) {
  const path = `${name}.py`;
  const head = repository.commit(message, { [path]: source(name, faultyLine(name)) });
  repository.commit(`Add a greeting for ${name}`, {
    [`greet_${name}.py`]: `def greet_${name}():\n    return "Hello, ${name}"\n`,
  });
  const fix = (text = `Fix the total of ${name}`, more = ""): string =>
    repository.commit(text, { [path]: source(name, `    return sum(${name}_items)${more}`) });
  return { head, fix };
}

/** The name of the bug whose faulty line a text shows as added. */
export function findBug(text: string): string | undefined {
  return /\+ {4}return sum\((\w+)_items\[1:\]\)/.exec(text)?.[1];
}

export function confirm(text: string): Record<string, unknown> {
  const name = findBug(text) ?? "";
  const place = { path: `${name}.py`, line: 2, evidence: faultyLine(name) };
  const words = {
    category: "correctness",
    comment: "It skips the first item.",
    contextNeeded: "diff",
  };
  const grounds = { failure: "A total is low.", before: "None.", after: "It is low." };
  return { ...grounds, verdict: "introduced", label: { ...place, ...words } };
}

export function findsBug({ text }: Pick<ModelRequest, "text">): ScriptedReply {
  const name = findBug(text);
  return name
    ? lensReply(claim({ path: `${name}.py`, line: 2, evidence: faultyLine(name) }))
    : lensReply();
}

export const SAME = { reason: "One fault.", same: true };

type Script = (request: ModelRequest) => ReturnType<ModelScript> | undefined;

export interface BacktestScene extends AsyncDisposable {
  repository: TempRepository;
  server: ModelServer;
  /** The command, with the scripted model. */
  args: string[];
  run(...flags: string[]): Promise<CliResult & { result: Backtest }>;
}

/** A history with these bugs, all fixed. Where `script` gives no reply, each is confirmed and caught. */
export async function createBacktestScene(
  names: string[],
  script?: Script,
): Promise<BacktestScene> {
  const repository = createTempRepository({ "main.py": "print(1)\n" });
  for (const { fix } of names.map((name) => shipBug(repository, name))) fix();
  const review = reviewScript({ logic: findsBug, combined: findsBug });
  const server = await startModelServer(async (request) => {
    const own = await script?.(request);
    if (own) return own;
    if (request.schemaName === "labeller") return { json: confirm(request.text) };
    return request.schemaName === "judge" ? { json: SAME } : review(request);
  });
  const args = ["backtest", "--format", "json", ...toModelFlags(server)];
  return {
    ...{ repository, server, args },
    run: async (...flags) =>
      withResult(await runCli([...args, ...flags], { cwd: repository.path })),
    async [Symbol.asyncDispose]() {
      repository.remove();
      await server.close();
    },
  };
}

export function withResult(ended: CliResult): CliResult & { result: Backtest } {
  return { ...ended, result: readPrinted(ended, Backtest) };
}
