// How an evaluation and a backtest review a past change. Each source of hindsight is shut out here.
import { join } from "node:path";
import {
  createEngine,
  type Engine,
  type EngineOptions,
  type EngineReviewOptions,
} from "@revtrace/engine";
import { shellQuote } from "@revtrace/engine/internal";
import type { Repository } from "@revtrace/workspace";
import { writeLoneCommit } from "@revtrace/workspace/internal";
import { readHeading } from "./backtest/mine/messages.ts";
import type { Row } from "./cases/labels.ts";
import type { Configuration } from "./result.ts";

/** What the reviewer is told of a change, in place of its commits' messages. */
export type Words = Pick<Row, "title" | "description">;

/**
 * The branch's open findings and the working tree's dismissals came later, so neither may reach the
 * review. Its base revision's dismissals count, as they did then.
 */
export const AS_IT_STOOD = {
  openFindings: false,
  localDismissals: false,
  keepRun: false,
} satisfies EngineReviewOptions;

/** Passes on warnings alone, since each of many reviews would repeat the same progress. */
export function createQuietEngine(options: EngineOptions, repo: Repository): Engine {
  return createEngine({
    ...options,
    repo,
    onEvent: (event) => event.type === "warning" && options.onEvent?.(event),
  });
}

/** An ordinary review, with no cache and no checks. */
export function toReviewOptions(
  { model, stageModels, settings, rules }: Configuration,
  { title, description }: Words,
): EngineReviewOptions {
  const resolved = { model, stageModels, settings, rules, checks: null };
  return { ...AS_IT_STOOD, resolved, title, description, cache: false };
}

/**
 * A squash's message was written after the review, so only its title is shown. Any other change has
 * the messages of its own commits, which leave out those of merges. A row's own words beat both.
 */
export async function readWords(
  repository: Repository,
  { base, head, title, description }: Words & Pick<Row, "base" | "head">,
): Promise<Words> {
  if (typeof (title ?? description) === "string") return { title, description };
  const [message = "", another] = await repository.readCommitMessages({ base, head }, 2);
  const heading = readHeading(message);
  return another === undefined && heading.pr !== undefined ? { title: heading.title ?? "" } : {};
}

/** Tells the calling agent of a repository that holds the change's code and nothing later. */
export async function lendCode(
  repository: Repository,
  name: string,
  folder: string,
): Promise<string> {
  // A labels file may shorten it.
  const head = (await repository.commitsUpTo(name, 1))[0]?.sha ?? name;
  const path = join(folder, "code", `${head}.git`);
  await writeLoneCommit(repository, head, path);
  const git = `git --git-dir ${shellQuote(path)}`;
  return `This is a blind test on a past change, so it needs a fresh context: give this file to a new helper (a subagent) that has seen no other request, and nothing of the repository. Where the answer hangs on code that isn't shown, read it with \`${git} show HEAD:PATH\`, and search it with \`${git} grep TEXT HEAD\`. Open nothing else: every other folder, repository, request and web page may hold what came later, and so does the folder that you hand your reply in from.`;
}
