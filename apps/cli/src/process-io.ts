import { isCI } from "ci-info";
import envPaths from "env-paths";
import type { Io } from "./io.ts";

export const PROCESS_IO: Io = {
  // `process.cwd()` throws in a deleted folder, and here nothing could report that.
  cwd: ".",
  env: process.env,
  // Opening stdin takes time, and few commands read it.
  openStdin: () => process.stdin,
  stdout: process.stdout,
  stderr: process.stderr,
  isCI,
  // `log` is env-paths' name for the XDG state folder.
  userStateDir: envPaths("revtrace", { suffix: "" }).log,
  bundleFolder: import.meta.dirname,
};
