// How many known bugs a backtest's mining finds, among how many candidates, and how fast.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { mineHistory } from "@revtrace/eval/internal";
import { findRepository, type Repository } from "@revtrace/workspace";
import { Command } from "commander";
import { markdownTable } from "markdown-table";
import { z } from "zod";

const KnownBug = z.object({ repo: z.string(), head: z.string(), fix: z.string().optional() });

const program = new Command("mining");

program
  .command("recall")
  .argument("<labels>", "JSON Lines with repo, head and fix")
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
    const ranks = bugs.flatMap(({ head, fix }) => {
      const rank = candidates.findIndex((each) => each.head === head && each.fix === fix) + 1;
      if (rank === 0) console.error(`Missed in ${repo}: ${head}, fixed by ${fix}`);
      return rank || [];
    });
    const rate = Math.round((1000 * candidates.length) / commits);
    const found = `${ranks.length} of ${bugs.length}`;
    rows.push([repo, found, commits, candidates.length, rate, ranks.join(", ")].map(String));
  }
  console.log(markdownTable(rows));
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
