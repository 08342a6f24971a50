import { join } from "node:path";
import { digestSource } from "../../../scripts/bundle/source-digest.ts";

/** Changes with any code of this package or its dependencies. A build makes it a constant. */
export const CODE_DIGEST: string = digestSource(join(import.meta.dirname, ".."));
