// Runs the built CLI for `npm start`: on the Node that pnpm installed, in the folder where the user stands.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const manifest = require.resolve("node/package.json");
const node = join(dirname(manifest), require(manifest).bin.node);
const cli = fileURLToPath(new URL("../apps/cli/dist/bin.js", import.meta.url));

const child = spawn(node, [cli, ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  stdio: "inherit",
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 128 + constants.signals[signal];
});
