#!/usr/bin/env node
import { enableCompileCache } from "node:module";

// Before anything else loads, so that the cache covers it.
enableCompileCache();
const { main } = await import("./main.ts");
await main(process.argv.slice(2));
