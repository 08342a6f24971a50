import { chmodSync, cpSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plugin, RolldownOptions } from "rolldown";
import { grammarFiles } from "../../packages/analyzers/src/grammars.ts";
import { notices } from "./notices.ts";
import { CODE_DIGEST_MODULE, renderCodeDigestModule } from "./source-digest.ts";

const codeDigest: Plugin = {
  name: "code-digest",
  load: { filter: { id: CODE_DIGEST_MODULE }, handler: renderCodeDigestModule },
};

interface App {
  entry: string;
  target: string;
  /** Files and folders to copy into `dist`. */
  assets?: string[];
}

/**
 * One bundle with no dependencies: it starts several times faster than the packages would. Unlike
 * tsup, which builds those, Rolldown sees through a package's index, so a command loads only the
 * parts that it uses.
 */
export function bundleOf({ entry, target, assets = [] }: App): RolldownOptions {
  const finish = (): void => {
    for (const file of grammarFiles()) cpSync(file, join("dist", "grammars", basename(file)));
    for (const asset of assets) cpSync(asset, join("dist", basename(asset)), { recursive: true });
    chmodSync(join("dist", `${basename(entry, ".ts")}.js`), 0o755);
  };
  return {
    input: entry,
    platform: "node",
    resolve: {
      conditionNames: ["@revtrace/source", "module", "node"],
      mainFields: ["module", "main"],
    },
    // Bundled CommonJS code expects `__filename`.
    transform: { target, define: { __filename: "import.meta.filename" } },
    // Tree-sitter's loader holds an `eval`.
    checks: { eval: false },
    plugins: [codeDigest, notices(grammarFiles()), { name: "finish", writeBundle: finish }],
    // Names stay, for profiles and for code that reads a class's name.
    output: { dir: "dist", cleanDir: true, comments: false, minify: { mangle: false } },
  };
}
