import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { InputError } from "@revtrace/core";
import { plainText } from "@revtrace/report";
import type { Repository } from "@revtrace/workspace";
import { isTaken, writeNew } from "./new-file.ts";

const EXECUTABLE = 0o755;
/** Where the script goes when another hook has its name. */
const BESIDE = "pre-push.revtrace";

/** Git gives a hook the pushed refs only once, so they are put back for the rest of it. */
const CALL_BESIDE = `pushed=$(cat)
printf '%s\\n' "$pushed" | sh "$(git rev-parse --git-path hooks)/${BESIDE}" "$@" || exit
[ -z "$pushed" ] || exec <<END
$pushed
END`;

/** Installs the script as the pre-push hook, and resolves to what the user should know. */
export async function installHook(repository: Repository, script: string): Promise<string> {
  const { folder, isShared } = await repository.hooks();
  if (isShared) {
    throw new InputError(
      `Your own git config sets core.hooksPath to ${folder}, so a hook there would send every repository's pushes to a model. Give this repository its own with \`git config core.hooksPath DIR\`, and run init again.`,
    );
  }
  const [hook, beside] = [join(folder, "pre-push"), join(folder, BESIDE)];
  const nameOf = (path: string): string => plainText(relative(repository.root, path));
  if (!isTaken(hook)) {
    await writeNew(repository, hook, script, EXECUTABLE);
    return `Wrote ${nameOf(hook)}. A review that doesn't pass now stops the push.`;
  }
  const kept = `Kept ${nameOf(hook)}, which exists.`;
  const present = await readFile(hook, "utf8").catch(() => "");
  if (/^[^#\n]*\brevtrace\b/m.test(present)) return `${kept} It runs Revtrace already.`;
  if (!isTaken(beside)) await writeNew(repository, beside, script, EXECUTABLE);
  return `${kept} Revtrace's hook is in ${nameOf(beside)}.
Pushes are not reviewed until your own hook calls it. In a shell script, put these lines first:

${CALL_BESIDE}`;
}
