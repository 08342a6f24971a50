/**
 * How long the context takes in a made-up TypeScript repository, for a small change and a huge one.
 *
 * Usage: context-scale.ts [files in the repository] [files in the huge change]
 */
import { execFileSync } from "node:child_process";
import { createContextSource } from "@revtrace/analyzers";
import { parseDiff } from "@revtrace/core";
import { createTempFolder } from "@revtrace/testkit";
import { estimateTokenCount } from "tokenx";
import { git } from "./histories.ts";
import { workspaceOf } from "./scripted.ts";

const [size = 100_000, huge = 5000] = process.argv.slice(2).map(Number);
const FUNCTIONS_PER_FILE = 10;

using folder = createTempFolder();
const repository = folder.path;
git(repository, "init", "--quiet", "--bare");
commit("base", size, "0");

const rows = [];
for (const count of [10, huge]) {
  commit(`change${count}`, count, "store.get(input)");
  const [base = "", head = ""] = git(repository, "rev-parse", "base", `change${count}`).split("\n");
  const { files } = parseDiff(git(repository, "diff", base, head));
  const started = performance.now();
  const contexts = await createContextSource().contextOf(
    files,
    await workspaceOf({ repository, base, head }),
    { tokensFor: () => 1000, countTokens: estimateTokenCount },
  );
  rows.push({
    "changed files": files.length,
    snippets: contexts.flatMap(({ snippets }) => snippets).length,
    seconds: Math.round(performance.now() - started) / 1000,
  });
}
console.table(rows);

/** Writes `count` files, spread over the repository. */
function commit(branch: string, count: number, argument: string): void {
  const parent = branch === "base" ? "" : "from refs/heads/base\n";
  const files = Array.from({ length: count }, (_, index) => {
    const id = Math.floor((index * size) / count);
    const text = sourceOf(id, argument);
    return `M 100644 inline ${moduleOf(id)}.ts\ndata ${text.length}\n${text}\n`;
  });
  const input = `commit refs/heads/${branch}\ncommitter A <a@example.com> 0 +0000\ndata 0\n${parent}${files.join("")}`;
  execFileSync("git", ["-C", repository, "fast-import", "--quiet"], { input });
}

function moduleOf(id: number): string {
  return `area${Math.floor(id / 100)}/part${id}`;
}

/** Each file calls the next, and has the names `store` and `get` that all the others have. */
function sourceOf(id: number, argument: string): string {
  const next = (id + 1) % size;
  const functions = Array.from(
    { length: FUNCTIONS_PER_FILE },
    (_, index) =>
      `export function step${id}x${index}(input: string): number {\n  const store = new Map<string, number>();\n  store.set(input, store.get(input) ?? ${index});\n  return step${next}x0(${index === 0 ? argument : index});\n}\n`,
  );
  return `import { step${next}x0 } from "../${moduleOf(next)}";\n\n${functions.join("\n")}`;
}
