import { defineConfig } from "tsup";

/** The build of every library package. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  // tsup sets `baseUrl` for its declaration build, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  // Without its prefix, `node:sqlite` does not resolve.
  removeNodeProtocol: false,
});
