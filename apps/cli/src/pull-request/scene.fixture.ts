import { join } from "node:path";
import {
  createTempFolder,
  type ForgeOptions,
  type ReviewScript,
  startForgeServer,
} from "@revtrace/testkit";
import { type CliOptions, runCli } from "../testing/cli.ts";
import { createScene, withReport } from "../testing/scene.ts";

/** The cart's bug as a pull request on a loopback GitHub, and an empty folder to stand in. */
export async function createPullScene(
  script: ReviewScript = {},
  baseFiles: Record<string, string> = {},
  forgeOptions: ForgeOptions = {},
) {
  const stack = new AsyncDisposableStack();
  const { repository, server, modelFlags } = stack.use(await createScene(script, baseFiles));
  repository.git("switch", "--create", "feature");
  repository.commit("Skip the first item");
  const forge = stack.use(await startForgeServer(repository, forgeOptions));
  const pull = forge.openPullRequest({ head: "feature", title: "Skip headers", body: "Row one." });
  const home = stack.use(createTempFolder()).path;
  const env = { GITHUB_API_URL: forge.apiUrl, GITHUB_TOKEN: forge.token, HOME: home };
  const flags = [...modelFlags(), "--format", "json", "--pr", pull.url];
  const run = (args: string[], options: Partial<CliOptions> = {}) =>
    runCli(args, { cwd: home, ...options, env: { ...env, ...options.env } });
  return Object.assign(stack, {
    repository,
    server,
    forge,
    pull,
    home,
    env,
    flags,
    run,
    review: async (args: string[] = [], options: Partial<CliOptions> = {}) =>
      withReport(await run([...flags, ...args], options)),
    clone(...args: string[]): string {
      repository.git("clone", ...args, `file://${repository.path}`, join(home, "clone"));
      return join(home, "clone");
    },
    refuseGit: () => forge.intercept(({ kind }) => (kind === "git" ? { status: 403 } : undefined)),
    writes: () => forge.requests.filter(({ isWrite }) => isWrite),
    prompts: () => server.requests.map(({ text }) => text).join("\n"),
  });
}
