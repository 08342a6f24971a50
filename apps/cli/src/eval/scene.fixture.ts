import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Evaluation } from "@revtrace/eval";
import {
  claim,
  createTempFolder,
  createTempRepository,
  lensReply,
  type ModelRequest,
  type ModelScript,
  type ModelServer,
  type ReviewScript,
  reviewScript,
  type ScriptedReply,
  startModelServer,
} from "@revtrace/testkit";
import { type CliResult, readPrinted, runCli, toModelFlags } from "../testing/cli.ts";

const BUG = "    return sum(items[1:])";

export const LABEL = {
  path: "cart.py",
  startLine: 2,
  endLine: 2,
  category: "defect",
  comment: "The first item is skipped.",
  origin: "llm",
  contextNeeded: "diff",
};

/** Reports the bug of the first change, in these words. */
export function findsBug(
  explanation = "It drops an item.",
): (request: ModelRequest) => ScriptedReply {
  const finding = claim({ path: "cart.py", line: 2, evidence: BUG, explanation });
  return ({ text }) => (text.includes(BUG) ? lensReply(finding) : lensReply());
}

export function verdict(same: boolean): ScriptedReply {
  return { json: { reason: "The script says so.", same } };
}

/** A folder with a bare clone, whose first change has a bug and whose four others are clean. */
export interface EvalScene extends AsyncDisposable {
  path: string;
  server: ModelServer;
  rows: Record<string, unknown>[];
  /** The flags for the labels and the scripted model. */
  args: string[];
  write(name: string, text: string): void;
  writeRows(...rows: unknown[]): void;
  run(args: string[], env?: Record<string, string>): Promise<CliResult>;
  evaluate(...args: string[]): Promise<CliResult & { evaluation: Evaluation }>;
}

export async function createEvalScene({
  judge = () => verdict(true),
  ...script
}: ReviewScript & { judge?: ModelScript } = {}): Promise<EvalScene> {
  const folder = createTempFolder();
  const { path } = folder;
  const repository = createTempRepository({
    "cart.py": "def total(items):\n    return sum(items)\n",
    "revtrace.yaml": "ignore: [cart.py]\n",
  });
  const edits = [
    { "cart.py": `def total(items):\n${BUG}\n` },
    ...[2, 3, 4, 5].map((pr) => ({ [`clean${pr}.py`]: `print(${pr})\n` })),
  ];
  const rows = edits.map((files, at) => ({
    repo: "acme/shop",
    pr: at + 1,
    language: "Python",
    base: repository.git("rev-parse", "HEAD").trim(),
    head: repository.commit("Change", files),
    expected: at === 0 ? [LABEL] : [],
  }));
  mkdirSync(join(path, "clones"));
  repository.git("clone", "--quiet", "--bare", ".", join(path, "clones", "acme+shop"));
  repository.remove();

  const review = reviewScript(script);
  const server = await startModelServer((request) =>
    request.schemaName === "judge" ? judge(request) : review(request),
  );
  const args = [
    ...["eval", "--labels", "labels.jsonl", "--clones", "clones"],
    ...toModelFlags(server),
  ];
  const write: EvalScene["write"] = (name, text) => writeFileSync(join(path, name), text);
  const writeRows: EvalScene["writeRows"] = (...all) =>
    write("labels.jsonl", all.map((row) => JSON.stringify(row)).join("\n"));
  const run: EvalScene["run"] = (more, env) => runCli([...args, ...more], { cwd: path, env });
  writeRows(...rows.slice(0, 2));
  return {
    ...{ path, server, rows, args, write, writeRows, run },
    evaluate: async (...more) => withEvaluation(await run([...more, "--format", "json"])),
    async [Symbol.asyncDispose]() {
      folder[Symbol.dispose]();
      await server.close();
    },
  };
}

export function withEvaluation(result: CliResult): CliResult & { evaluation: Evaluation } {
  return { ...result, evaluation: readPrinted(result, Evaluation) };
}
