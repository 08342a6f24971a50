// How many known bugs a backtest's mining finds, among how many candidates, and how fast.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type MinedHistory, mineHistory } from "@revtrace/eval/internal";
import { findRepository, type Repository } from "@revtrace/workspace";
import { Command } from "commander";
import { markdownTable } from "markdown-table";
import { z } from "zod";

const KnownBug = z.object({
  repo: z.string(),
  base: z.string(),
  head: z.string(),
  fix: z.string().optional(),
});

const program = new Command("mining");

program
  .command("recall")
  .argument("<labels>", "JSON Lines with repo, base, head and fix")
  .argument("<clones>", "a folder with a clone of each repository, as <owner>+<name>")
  .option("--last <n>", "commits of each history", Number, 2000)
  .option("--only <names...>", "the repositories with one of these in their name")
  .action(measureRecall);

program
  .command("speed")
  .argument("<clone>")
  .argument("<lengths...>", "commits of the history, for each run")
  .action(measureSpeed);

await program.parseAsync();

async function open(folder: string): Promise<Repository> {
  return (await findRepository(folder)) ?? program.error(`${folder} is no repository.`);
}

async function measureRecall(
  labels: string,
  clones: string,
  { last, only = [""] }: { last: number; only?: string[] },
): Promise<void> {
  const known = (await readFile(labels, "utf8"))
    .trim()
    .split("\n")
    .map((line) => KnownBug.parse(JSON.parse(line)))
    .filter(({ repo, fix }) => fix && only.some((name) => repo.includes(name)));
  const rows = [["Repository", "Found", "Commits", "Candidates", "Per 1,000 commits", "Ranks"]];
  for (const [repo, bugs] of Map.groupBy(known, (bug) => bug.repo)) {
    const repository = await open(join(clones, repo.replace("/", "+")));
    const { candidates, commits } = await mineHistory(repository, { last });
    const ranks: number[] = [];
    for (const bug of bugs) {
      const rank = await findRank(repository, candidates, bug);
      if (rank === 0) console.error(`Missed in ${repo}: ${bug.head}, fixed by ${bug.fix}`);
      else ranks.push(rank);
    }
    const rate = Math.round((1000 * candidates.length) / commits);
    const found = `${ranks.length} of ${bugs.length}`;
    rows.push([repo, found, commits, candidates.length, rate, ranks.join(", ")].map(String));
  }
  console.log(markdownTable(rows));
}

/** From 1, or 0 for a miss. Either side may name a pull request by its merge or by a commit of it. */
async function findRank(
  repository: Repository,
  candidates: MinedHistory["candidates"],
  { base, head, fix = "" }: z.infer<typeof KnownBug>,
): Promise<number> {
  const fixes = await repository.listUnmergedCommits(`${fix}^`, fix);
  const heads = await repository.listUnmergedCommits(base, head);
  for (const [at, each] of candidates.entries()) {
    if (!fixes.includes(each.fix)) continue;
    const own = await repository.listUnmergedCommits(each.base, each.head);
    if (own.some((commit) => heads.includes(commit))) return at + 1;
  }
  return 0;
}

async function measureSpeed(clone: string, lengths: string[]): Promise<void> {
  const repository = await open(clone);
  const rows = [["Commits read", "Seconds", "Milliseconds a commit", "Peak memory, MB"]];
  for (const last of lengths.map(Number)) {
    const start = performance.now();
    const { commits } = await mineHistory(repository, { last });
    const ms = performance.now() - start;
    const memory = Math.round(process.resourceUsage().maxRSS / 1000);
    rows.push([commits, (ms / 1000).toFixed(1), (ms / commits).toFixed(2), memory].map(String));
  }
  console.log(markdownTable(rows));
}
