import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
/** The source of each entry point that the package publishes. */
const entry = Object.keys(manifest.publishConfig.exports).map(
  (path) => manifest.exports[path]["@revtrace/source"],
);

/** The build of every library package. */
export default defineConfig({
  entry,
  format: "esm",
  target: "node22",
  clean: true,
  // tsup sets `baseUrl` for its declaration build, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  // Without its prefix, `node:sqlite` does not resolve.
  removeNodeProtocol: false,
});
