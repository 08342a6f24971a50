// Would a backtest's missed bugs, stored as e-traces, reach the later changes that had a bug?
// A bug is stored only from the day of its fix, so no change meets a label from its future.
import { readFile } from "node:fs/promises";
import { parseDiff } from "@revtrace/core";
import { PRReviewETraceStore, signatureOf } from "@revtrace/etrace-cache";
import { Backtest } from "@revtrace/eval";
import { findRepository } from "@revtrace/workspace";
import { Command } from "commander";

type Bug = Backtest["bugs"][number];

const program = new Command("learning")
  .argument("<backtest>", "the output of revtrace backtest --format json")
  .argument("<clone>")
  .option("--threshold <cosine>", "the least similarity; the cache's own by default", Number)
  .parse();
const [file = "", clone = ""] = program.args;
const { threshold } = program.opts<{ threshold?: number }>();

const { bugs, untouched } = Backtest.parse(JSON.parse(await readFile(file, "utf8")));
const repository = (await findRepository(clone)) ?? program.error(`${clone} is no repository.`);
const missed = bugs.filter(({ outcomes }) => outcomes[0]?.status === "missed");

async function readFiles({ base, head }: Bug["change"]) {
  return parseDiff((await repository.readChange({ base, head })).diff).files;
}

/** Each file is looked up alone, which finds more than a whole unit would. */
async function findLessons(change: Bug["change"]): Promise<string[]> {
  const store = new PRReviewETraceStore({ threshold });
  for (const { change: earlier, label, fix } of missed) {
    if (!fix || Date.parse(fix.date) >= Date.parse(change.date)) continue;
    const faulty = (await readFiles(earlier)).filter(({ path }) => path === label.path);
    const review = { findings: [{ title: label.comment }] };
    await store.store({ prSignature: faulty.map((each) => signatureOf(each)), review });
  }
  const lessons = new Set<string>();
  for (const each of await readFiles(change)) {
    for (const { etrace } of await store.search({ prSignature: [signatureOf(each)] })) {
      for (const { title } of etrace.review.findings) lessons.add(title);
    }
  }
  return [...lessons];
}

const groups = {
  missed,
  caught: bugs.filter(({ outcomes }) => outcomes[0]?.status === "caught"),
  untouched,
};
for (const [group, members] of Object.entries(groups)) {
  let reached = 0;
  for (const { change } of members) {
    const lessons = await findLessons(change);
    if (lessons.length > 0) reached++;
    console.log(JSON.stringify({ group, head: change.head, lessons }));
  }
  console.error(`${group}: ${reached} of ${members.length} would get a lesson.`);
}
