/**
 * How many of the names on changed lines have their definition in the prompt, as Universal Ctags
 * sees them; how long the context takes; and what a clean review costs. See docs/figures.md.
 *
 * Usage: context-recall.ts <labels file> <folder of clones> [--misses]
 */

import { join } from "node:path";
import { createContextSource } from "@revtrace/analyzers";
import { parseDiff } from "@revtrace/core";
import { readLabels } from "@revtrace/eval/internal";
import { estimateTokenCount } from "tokenx";
import { changedNames } from "./changed-names.ts";
import { findFamily, type Tag, tagsIn } from "./ctags.ts";
import { openWorkspace, readDiff } from "./histories.ts";
import { startScriptedReviewer } from "./scripted.ts";
import { percent, sum } from "./statistics.ts";

interface Name {
  language: string;
  inTest: boolean;
  tags: Tag[];
  /** A line that defines it is in the prompt that holds the changed file. */
  shown: boolean;
  shownWithoutContext: boolean;
}

const [labelsFile, folder, flag] = process.argv.slice(2);
if (!labelsFile || !folder) throw new Error("Give the labels file and the folder of clones.");

await using reviewer = await startScriptedReviewer();
const names: Name[] = [];
/** Whatever is spelt like a tag, be it a keyword or a local variable. */
const words: Name[] = [];
const pulls: { name: string; ms: number; diff: number; input: number; bareInput: number }[] = [];

for (const row of await readLabels(labelsFile, ".")) {
  const pull = { ...row, repository: join(folder, row.repo.replace("/", "+")) };
  const [diff, workspace] = [readDiff(pull), await openWorkspace(pull)];
  const language = pull.language ?? "not given";
  const full = await reviewer.review({ diff, workspace, context: createContextSource() });
  const bare = await reviewer.review({
    diff,
    workspace: await openWorkspace(pull),
    context: undefined,
  });
  const [prompts, barePrompts] = [full, bare].map(({ requests }) =>
    requests.map((it) => linesIn(it.text)),
  );
  const tags = Map.groupBy(await tagsIn(workspace), (tag) => `${findFamily(tag.path)} ${tag.name}`);

  for (const file of parseDiff(diff).files) {
    const family = findFamily(file.path);
    const isRead = full.report.files.some(
      (it) => it.path === file.path && it.coverage === "reviewed",
    );
    if (!family || !isRead) continue;
    const judged = (defined: Tag[]): Name => {
      const isIn = (all: Set<string>[] = []): boolean =>
        all.some(
          (it) => it.has(file.path) && defined.some((tag) => it.has(`${tag.path}:${tag.line}`)),
        );
      return {
        language,
        inTest: /(?:^|[/._])(?:tests?|spec)[/._]/.test(file.path),
        tags: defined,
        shown: isIn(prompts),
        shownWithoutContext: isIn(barePrompts),
      };
    };
    for (const { name, mayMean } of await changedNames(file, workspace)) {
      const alike = tags.get(`${family} ${name}`) ?? [];
      if (alike.length > 0) words.push(judged(alike));
      const defined = alike.filter(mayMean);
      const [first] = defined;
      if (!first) continue;
      names.push(judged(defined));
      if (names.at(-1)?.shown || flag !== "--misses") continue;
      const example = `${first.kind} ${first.path}:${first.line}`;
      console.log(`${pull.name} ${file.path}: ${name}, ${defined.length} such as ${example}`);
    }
  }
  const stage = full.report.stages.find(({ name }) => name === "context");
  if (!stage) throw new Error(`The review of ${pull.name} had no context stage.`);
  pulls.push({
    name: pull.name,
    ms: Math.round(stage.latencyMs),
    diff: estimateTokenCount(diff),
    input: full.inputTokens,
    bareInput: bare.inputTokens,
  });
}

console.table(pulls);
console.table({
  all: shares(names),
  "outside tests": shares(names.filter(({ inTest }) => !inTest)),
  "outside tests, defined only once": shares(
    names.filter((it) => !it.inTest && it.tags.length === 1),
  ),
  "not defined in the diff": shares(names.filter((name) => !name.shownWithoutContext)),
  "defined only once": shares(names.filter(({ tags }) => tags.length === 1)),
  ...Object.fromEntries(
    [...Map.groupBy(names, (name) => name.language)].map(([language, its]) => [
      language,
      shares(its),
    ]),
  ),
  "any word spelt like a tag": shares(words),
});
const times = pulls.map(({ ms }) => ms).sort((a, b) => a - b);
console.log(`Context: median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`);
const formatRatio = (key: "input" | "bareInput"): string =>
  (sum(pulls.map((pull) => pull[key])) / sum(pulls.map(({ diff }) => diff))).toFixed(2);
console.log(
  `Input tokens: ${formatRatio("input")} times the diffs', ${formatRatio("bareInput")} without context`,
);

function shares(some: Name[]): Record<string, string | number> {
  const share = (key: "shown" | "shownWithoutContext"): string =>
    percent(some.filter((name) => name[key]).length, some.length);
  return {
    names: some.length,
    "in the prompt": share("shown"),
    "without context": share("shownWithoutContext"),
  };
}

/** Each `path:line` of the revision that a prompt shows, and the path of each file that it reviews. */
function linesIn(prompt: string): Set<string> {
  const shown = new Set<string>();
  let [path, next] = ["", 0];
  for (const line of prompt.split("\n")) {
    const [, kind, quoted, start] =
      /^(File|From) ("(?:\\.|[^"\\])*")(?: line (\d+))?/.exec(line) ?? [];
    if (quoted) [path, next] = [JSON.parse(quoted), Number(start)];
    if (/^Line \d+$/.test(line)) next = Number(line.slice("Line ".length));
    if (kind === "File") shown.add(path);
    if (line.startsWith("|")) shown.add(`${path}:${next++}`);
    const inDiff = /^(\d+) [+ ]/.exec(line)?.[1];
    if (inDiff) shown.add(`${path}:${inDiff}`);
  }
  return shown;
}
