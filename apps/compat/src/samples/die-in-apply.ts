// Preloaded into the CLI. It ends `fix --apply` as a power cut would, just after a file is replaced.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { renameSync } = fs;
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (String(from).endsWith(".revtrace-new")) process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
