// Reads what the labeller is shown of a change and its fix.
import { type FileDiff, type Hunk, parseDiff, type Workspace } from "@revtrace/core";
import { isTestPath, matchPaths, shorten } from "@revtrace/core/internal";
import { loadConfig, type Setup } from "@revtrace/engine/internal";
import { SecretMasker } from "@revtrace/secrets";
import type { Repository } from "@revtrace/workspace";
import type { Candidate } from "./candidate.ts";
import { isCodePath, stripLayout } from "./code.ts";
import { type Excerpt, excerptFiles, fillGaps, splitHunk, type WholeFile } from "./excerpts.ts";

/** One side of a pair, masked. */
export interface ShownChange {
  message: string;
  excerpts: Excerpt[];
  /** The changed files that are not shown. */
  otherPaths: string[];
}

export interface ShownPair {
  change: ShownChange;
  fix: ShownChange;
}

const MOST_FILES = 6;
const MOST_MESSAGES = 5;
const LONGEST_MESSAGE = 1500;
/** The change gets more, since its old lines must show whether the bug was there before. */
const ROOM = { change: { chars: 20_000, around: 30 }, fix: { chars: 12_000, around: 12 } };

export interface PairReader {
  setup: Setup;
  repository: Repository;
  /** In place of each base revision's config. */
  configFile?: string | undefined;
  /** What today's config keeps from a model, which holds for every past change too. */
  ignore: readonly string[];
}

/** Files that any of the configs ignores are not shown. */
export async function readPair(
  { setup, repository, configFile, ignore }: PairReader,
  candidate: Candidate,
): Promise<ShownPair> {
  const ends = [candidate, { base: candidate.fixBase, head: candidate.fix }] as const;
  const configs = await Promise.all(
    ends.map((end) =>
      loadConfig({ ...setup, repo: repository }, configFile, repository.workspaceAt(end)),
    ),
  );
  const matchers = [ignore, ...configs.map((config) => config.ignore)].map(matchPaths);
  const isIgnored = (path: string): boolean => matchers.some((matches) => matches(path));
  const [change, fix] = await Promise.all([
    readSide(repository, ends[0], candidate.subject, isIgnored),
    readSide(repository, ends[1], candidate.fixSubject, isIgnored),
  ]);
  const blamed = new Set(candidate.blamed.map(({ path }) => path));
  const rateInFix = (path: string): number =>
    blamed.has(path) ? 3 : isCodePath(path) ? 2 : isTestPath(path) ? 1 : 0;
  const [changeFiles, fixFiles] = await Promise.all([
    readWhole(change, createRelevance(fix.files)),
    readWhole(fix, rateInFix),
  ]);

  // A secret that one text gives away may be copied in any other.
  const masker = new SecretMasker();
  for (const { path, whole } of [...changeFiles, ...fixFiles]) masker.learnHunk(whole, { path });
  for (const { message } of [change, fix]) masker.learn(message);
  const show = (side: Side, files: WholeFile[], room: typeof ROOM.fix): ShownChange => {
    const masked = files.map((file) => ({
      ...file,
      whole: masker.maskHunk(file.whole, { path: file.path }),
    }));
    const excerpts = excerptFiles(masked, room);
    return {
      message: shorten(masker.mask(side.message), LONGEST_MESSAGE),
      excerpts,
      otherPaths: side.files.flatMap(({ path }) =>
        excerpts.some((shown) => shown.path === path) ? [] : path,
      ),
    };
  };
  return { change: show(change, changeFiles, ROOM.change), fix: show(fix, fixFiles, ROOM.fix) };
}

interface Side {
  message: string;
  files: FileDiff[];
  workspace: Workspace;
}

async function readSide(
  repository: Repository,
  { base, head }: Pick<Candidate, "base" | "head">,
  title: string,
  isIgnored: (path: string) => boolean,
): Promise<Side> {
  const diff = await repository.diffAt({ base, head }, { loadIgnored: async () => isIgnored });
  const messages = await repository.readCommitMessages({ base, head }, MOST_MESSAGES);
  return {
    // A pull request's title is in none of its commits.
    message: (messages[0]?.startsWith(title) ? messages : [title, ...messages]).join("\n\n"),
    files: parseDiff(diff).files.filter(
      ({ path, previousPath }) => !isIgnored(path) && !isIgnored(previousPath ?? path),
    ),
    workspace: repository.workspaceAt({ base, head }),
  };
}

/** How much a hunk bears on the bug. At 0 it is not shown. */
type Relevance = (path: string, hunk: Hunk) => number;

/** By the lines and names that it shares with the fix, since its file may have been renamed. */
function createRelevance(fixFiles: readonly FileDiff[]): Relevance {
  const code = fixFiles.filter(({ path }) => isCodePath(path));
  const lines = code.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
  const weights = new Map(
    lines.map(({ kind, text }) => [stripLayout(text), kind === "context" ? 2 : 6]),
  );
  const names = new Set(listNames(lines));
  return (path, hunk) => {
    if (!isCodePath(path)) return 0;
    const changed = hunk.lines.filter(({ kind }) => kind !== "context");
    const texts = [...new Set(changed.map(({ text }) => stripLayout(text)))].filter(
      ({ length }) => length > 8,
    );
    const shared = new Set(listNames(changed).filter((name) => names.has(name))).size;
    const isFixed = code.some((file) => (file.previousPath ?? file.path) === path);
    return texts.reduce(
      (sum, text) => sum + (weights.get(text) ?? 0),
      0.1 + shared / 4 + (isFixed ? 3 : 0),
    );
  };
}

function listNames(lines: Hunk["lines"]): string[] {
  return lines.flatMap(({ kind, text }) =>
    kind === "context" ? [] : (text.match(/\w{5,}/g) ?? []),
  );
}

async function readWhole({ files, workspace }: Side, rate: Relevance): Promise<WholeFile[]> {
  const chosen = files
    .map((file) => {
      const hunks = file.hunks
        .flatMap(splitHunk)
        .map((hunk) => ({ hunk, relevance: rate(file.path, hunk) }));
      return {
        file,
        hunks,
        best: hunks.reduce((most, { relevance }) => Math.max(most, relevance), 0),
      };
    })
    .filter(({ best }) => best > 0)
    .toSorted((a, b) => b.best - a.best)
    .slice(0, MOST_FILES);
  return Promise.all(
    chosen.map(async ({ file, hunks }) => ({
      path: file.path,
      previousPath: file.previousPath,
      ...fillGaps(hunks, await workspace.readFile(file.path, "head")),
    })),
  );
}
