import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig, type Options } from "tsup";
import { grammarFiles } from "../../packages/analyzers/src/grammars.ts";
import { notices } from "../../scripts/bundle/notices.ts";

/** One bundle with no dependencies: it starts several times faster than the packages would. */
export const bundle: Options = {
  format: "esm",
  clean: true,
  splitting: true,
  // Bundled CommonJS code expects `__filename` and, through the banner, `require`.
  shims: true,
  noExternal: [/^(?!node:)/],
  // Without its prefix, `node:sqlite` does not resolve.
  removeNodeProtocol: false,
  banner: {
    js: 'import { createRequire as createRequireForBundle } from "node:module"; const require = createRequireForBundle(import.meta.url);',
  },
  esbuildPlugins: [notices(grammarFiles())],
  esbuildOptions(options) {
    options.conditions = ["@revtrace/source", "module"];
  },
};

export function copyGrammars(): void {
  for (const file of grammarFiles()) cpSync(file, join("dist", "grammars", basename(file)));
}

export default defineConfig({
  ...bundle,
  entry: ["src/bin.ts"],
  target: "node22",
  async onSuccess() {
    cpSync("../../revtrace.schema.json", "dist/revtrace.schema.json");
    cpSync("eval-suite", "dist/eval-suite", { recursive: true });
    copyGrammars();
  },
});
