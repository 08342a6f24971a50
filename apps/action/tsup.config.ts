import { defineConfig, type Options } from "tsup";
import { bundle, copyGrammars } from "../cli/tsup.config.ts";

export default defineConfig({
  ...bundle,
  entry: ["src/index.ts"],
  target: "node24",
  onSuccess: async () => copyGrammars(),
} satisfies Options);
