import { join } from "node:path";
import { main } from "./main.ts";

// A run that ends any other way must not look clean.
process.exitCode = 1;
process.exitCode = await main({
  env: process.env,
  cwd: process.cwd(),
  grammarFolder: join(import.meta.dirname, "grammars"),
});
