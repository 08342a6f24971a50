#!/usr/bin/env node
import nodeModule from "node:module";

// npm installs a package whatever its `engines`, and the rest would fail to load with no reason.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 22 || (major === 22 && minor < 18)) {
  console.error(
    `Revtrace needs Node 22.18 or later, and this is ${process.version}. Upgrade Node, or borrow one: npx --yes --package=node@24 -- revtrace`,
  );
  process.exit(2);
}

// Before anything else loads, so that the cache covers it.
nodeModule.enableCompileCache();
const { main } = await import("./main.ts");
const { PROCESS_IO } = await import("./process-io.ts");
process.exitCode = await main(process.argv.slice(2), PROCESS_IO);
