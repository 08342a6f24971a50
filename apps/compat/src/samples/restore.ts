import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { copyReplacing, resetTimes } from "./files.ts";
import { openStage } from "./stage.ts";
import { PLACEHOLDERS, SAMPLES } from "./story.ts";

export const SETS = readdirSync(SAMPLES);

/** The set's repository on its `cart` branch, and a copy of its files that a test may change. */
export async function restore(set: string, { withState = false } = {}) {
  const stage = await openStage(set);
  const copy = join(stage.gitDir, "samples");
  copyReplacing(join(SAMPLES, set), copy, [
    [PLACEHOLDERS.repository, stage.repository.path],
    [PLACEHOLDERS.model, new URL(stage.baseUrl).origin],
  ]);
  const path = (name: string): string => join(copy, name);
  const read = (name: string): string => readFileSync(path(name), "utf8");
  stage.repository.git(
    "fetch",
    "--update-head-ok",
    path("repository.bundle"),
    "refs/heads/*:refs/heads/*",
  );
  stage.repository.git("switch", "--discard-changes", "cart");
  if (withState) {
    cpSync(path("state"), stage.state, { recursive: true });
    resetTimes(stage.state);
  }
  return Object.assign(stage, { path, read, readJson: (name: string) => JSON.parse(read(name)) });
}
