import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lensReply, type ReviewScript } from "@revtrace/testkit";
import { createScene, OFF_BY_ONE, withReport } from "../testing/scene.ts";

export const FINDS_THE_BUG: ReviewScript = { logic: () => lensReply(OFF_BY_ONE) };

/** A machine with a clone of its own, and the database's URL in its environment. */
export async function createMachine(url: string, remote: string | null, script = FINDS_THE_BUG) {
  const scene = await createScene(script);
  if (remote !== null) scene.repository.git("remote", "add", "origin", remote);
  const run = (...args: string[]) => scene.run(args, { env: { REVTRACE_DATABASE_URL: url } });
  return {
    ...scene,
    alone: scene,
    run,
    json: async (...args: string[]) => JSON.parse((await run(...args, "--format", "json")).stdout),
    /** `model` is whose scripted server to use, since entries belong to a model's address. */
    review: async (model: Pick<typeof scene, "modelFlags"> = scene, ...args: string[]) =>
      withReport(
        await run(...model.modelFlags(), "--format", "json", "--fail-on", "high", ...args),
      ),
  };
}

export function newRemote(): string {
  return `https://example.com/team/${randomUUID()}.git`;
}

/** Everything that is written under a folder. */
export function textUnder(folder: string): string {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"))
    .join("\n");
}
