import type { ContextSnippet } from "@revtrace/core";
import { cutAfter } from "@revtrace/core/internal";

/** Lines that are shown together or not at all. */
export interface Offer extends Pick<ContextSnippet, "role" | "hunk" | "path"> {
  from: number;
  to: number;
  /** It is taken only if no more than this share of the budget is then spent. */
  share?: number;
}

export interface Budget {
  tokens: number;
  countTokens(text: string): number;
}

const LONGEST_LINE = 300;
/** What a prompt spends on the heading of a snippet, beside its path, and on a line's margin. */
const HEADING_TOKENS = 6;
const MARGIN_TOKENS = 2;

/**
 * Takes each offer in turn if it still fits. No line is paid for twice, nor one of `shown`, which
 * the changed file's diff holds. Lines that touch become one snippet.
 */
export async function select(
  offers: readonly Offer[],
  shown: { path: string; lines: ReadonlySet<number> },
  { tokens, countTokens }: Budget,
  readLines: (path: string) => Promise<readonly string[] | undefined>,
): Promise<ContextSnippet[]> {
  const taken = new Map<string, Map<number, { rank: number; offer: Offer; text: string }>>();
  let left = tokens;
  for (const [rank, offer] of offers.entries()) {
    const { path, from, to, share = 1 } = offer;
    const room = left - tokens * (1 - share);
    const inFile = taken.get(path) ?? new Map();
    const isNew = (line: number): boolean =>
      line >= 1 && !inFile.has(line) && !(path === shown.path && shown.lines.has(line));
    const wanted = Array.from({ length: to - from + 1 }, (_, at) => from + at).filter(isNew);
    if (wanted.length === 0 || wanted.length * MARGIN_TOKENS > room) continue;
    const lines = (await readLines(path)) ?? [];
    const getText = (line: number): string => shortened(lines[line - 1] ?? "");
    const runs = groupConsecutive(wanted.filter((line) => line <= lines.length)).map((run) => ({
      run,
      joins: Number(inFile.has(Math.min(...run) - 1)) + Number(inFile.has(Math.max(...run) + 1)),
    }));
    // A closing brace alone tells nothing.
    const useful = runs.filter(
      ({ run, joins }) => joins > 0 || /[\p{L}\p{N}]/u.test(run.map(getText).join("")),
    );
    const heading = HEADING_TOKENS + countTokens(path);
    const cost = useful.reduce(
      (sum, { run, joins }) =>
        run.reduce(
          (n, line) => n + countTokens(getText(line)) + MARGIN_TOKENS,
          sum + heading * (1 - joins),
        ),
      0,
    );
    if (cost > room) continue;
    left -= cost;
    for (const line of useful.flatMap(({ run }) => run))
      inFile.set(line, { rank, offer, text: getText(line) });
    taken.set(path, inFile);
  }

  return [...taken]
    .flatMap(([path, inFile]) =>
      groupConsecutive([...inFile.keys()].sort((a, b) => a - b)).map((run) => {
        const lines = run.flatMap((line) => inFile.get(line) ?? []);
        const { rank, offer } = lines.reduce((best, line) => (line.rank < best.rank ? line : best));
        const text = lines.map((line) => line.text).join("\n");
        return {
          rank,
          snippet: { path, startLine: Math.min(...run), text, role: offer.role, hunk: offer.hunk },
        };
      }),
    )
    .sort((a, b) => a.rank - b.rank)
    .map(({ snippet }) => snippet);
}

export function shortened(line: string): string {
  return cutAfter(line, LONGEST_LINE);
}

/** Sorted numbers, in groups of consecutive ones. */
function groupConsecutive(numbers: readonly number[]): number[][] {
  return [...Map.groupBy(numbers, (number, at) => number - at).values()];
}
