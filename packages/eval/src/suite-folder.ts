import { join } from "node:path";

/** This file stays at the top of `src`, so that the path also holds from `dist`. */
export const SUITE_FOLDER = join(import.meta.dirname, "../eval-suite");
