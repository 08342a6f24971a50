import { bundleOf } from "../../scripts/bundle/config.ts";

export default bundleOf({ entry: "src/index.ts", target: "node24" });
