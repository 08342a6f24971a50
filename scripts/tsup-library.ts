import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { CODE_DIGEST_MODULE, renderCodeDigestModule } from "./bundle/source-digest.ts";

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
  esbuildPlugins: [
    {
      name: "code-digest",
      setup: (build) =>
        build.onLoad({ filter: CODE_DIGEST_MODULE }, ({ path }) => ({
          contents: renderCodeDigestModule(path),
        })),
    },
  ],
  // tsup sets `baseUrl` for its declaration build, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  // Without its prefix, `node:sqlite` does not resolve.
  removeNodeProtocol: false,
});
