import { bundleOf } from "../../scripts/bundle/config.ts";

export default bundleOf({
  entry: "src/bin.ts",
  target: "node22",
  assets: ["../../revtrace.schema.json", "../../packages/eval/eval-suite"],
});
