// Builds the CLI when npm installs this repository from a git URL.
import { spawnSync } from "node:child_process";

// pnpm runs this after each of its own installs, and the build below starts with one.
const underNpm = process.env.npm_execpath?.endsWith("npm-cli.js");
if (underNpm && !process.env.REVTRACE_PREPARING) {
  // The settings of a global install would send the build's tools to the user's prefix.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|location|prefix)$/i.test(name),
  );
  // With `CI`, pnpm replaces the node_modules that npm made without asking.
  const env = { ...Object.fromEntries(inherited), CI: "true", REVTRACE_PREPARING: "true" };
  const build = spawnSync("npm run pnpm -- run build:cli", { env, shell: true, stdio: "inherit" });
  process.exitCode = build.status ?? 1;
}
