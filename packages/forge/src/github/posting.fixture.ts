import { parseDiff, type Report } from "@revtrace/core";
import {
  createTempRepository,
  type ForgeOptions,
  type ForgePullRequest,
  type ForgeServer,
  startForgeServer,
  type TempRepository,
} from "@revtrace/testkit";
import { onTestFinished } from "vitest";
import type { Applied } from "../plan/apply.ts";
import { planComments } from "../plan/plan.ts";
import type { Posted } from "../plan/posted.ts";
import { NAME } from "../plan/review.fixture.ts";
import { createForgeClient } from "./client.ts";
import { readPosted } from "./comments.ts";
import { applyPlan } from "./write.ts";

interface RunOptions {
  token?: string;
  secret?: string;
}

interface Run {
  posted: Posted;
  finish(report: Report): Promise<Applied>;
}

interface Scene {
  repository: TempRepository;
  forge: ForgeServer;
  pull: ForgePullRequest;
  /** Reads the pull request, as a run does before its review. */
  start(options?: RunOptions): Promise<Run>;
  post(report: Report, options?: RunOptions): Promise<Applied>;
}

function numbered(from: number, to: number): string {
  return Array.from({ length: to - from + 1 }, (_, at) => `line ${from + at}\n`).join("");
}

/** A pull request that adds `a.txt`, of 20 lines, and deletes lines 2 and 3 of `old.txt`. */
export async function openScene(options: ForgeOptions = {}): Promise<Scene> {
  const repository = createTempRepository({ "old.txt": numbered(1, 4) });
  repository.git("switch", "--quiet", "--create", "feature");
  repository.commit("Add a", { "a.txt": numbered(1, 20), "old.txt": "line 1\nline 4\n" });
  const forge = await startForgeServer(repository, options);
  onTestFinished(() => forge.close().finally(repository.remove));
  const pull = forge.openPullRequest({ head: "feature" });

  async function start({ token = forge.token, secret }: RunOptions = {}): Promise<Run> {
    const env = { GITHUB_API_URL: forge.apiUrl, GITHUB_TOKEN: token };
    const client = createForgeClient({ env, hurried: true });
    const pullRequest = { ...NAME, headSha: pull.headSha };
    const { files } = parseDiff(`${repository.git("diff", "main...feature").trimEnd()}\n`);
    const posted = await readPosted(client, pullRequest, { secret });
    return {
      posted,
      finish: (report) =>
        applyPlan(client, planComments({ report, files, pullRequest, posted }), { secret }),
    };
  }

  const post: Scene["post"] = async (report, given) => (await start(given)).finish(report);
  return { repository, forge, pull, start, post };
}
