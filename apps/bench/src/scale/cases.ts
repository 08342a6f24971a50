import { buildSides, LONG_LINES, type Shape, type Sides, withLongLine } from "./changes.ts";
import type { Corpus } from "./made-up-code.ts";

/** `diff` and `repo` are dry runs. `review` is a whole review, and then the same one again. */
export type Step = "diff" | "repo" | "review";

export interface Case {
  name: string;
  sides(corpus: Corpus): Sides;
  steps: Step[];
  /** Runs only when asked for, since it takes long. */
  long?: boolean;
}

const LINES_PER_FILE = { one: Number.POSITIVE_INFINITY, hundreds: 333, thousands: 20 };
const SIZES = { "10k": 10_000, "100k": 100_000, "1m": 1_000_000 };

function shaped(name: string, shape: Shape, steps: Step[], long = false): Case {
  return { name, sides: (corpus) => buildSides(corpus, shape), steps, long };
}

const BY_SIZE = Object.entries(LINES_PER_FILE).flatMap(([spread, perFile]) =>
  (["new", "edits"] as const).flatMap((kind) =>
    Object.entries(SIZES).flatMap(([size, lines]) => {
      // With the lines around edits, or the headers of 50,000 files, the diff is past 50 MB.
      if (size === "1m" && (kind === "edits" || spread === "thousands")) return [];
      const shape = { kind, lines, files: Math.max(Math.round(lines / perFile), 1) };
      return shaped(`lines/${spread}/${kind}/${size}`, shape, ["diff", "repo"], size === "1m");
    }),
  ),
);

const ALL_STEPS: Step[] = ["repo", "review"];
const EDITS = { kind: "edits", files: 5000, lines: 60_000 } as const;

export const CASES: Case[] = [
  ...BY_SIZE,
  ...Object.entries(LONG_LINES).map(([kind, makeLine]) => ({
    name: `long-line/${kind}`,
    sides: (corpus: Corpus) => withLongLine(corpus, makeLine(corpus)),
    steps: ALL_STEPS,
  })),
  shaped("files/5000", EDITS, ALL_STEPS),
  shaped("files/one-huge", { kind: "edits", files: 1, lines: 100_000 }, ["review"], true),
  shaped("repository/10", { kind: "edits", files: 10, lines: 200, others: 99_990 }, ALL_STEPS),
  shaped("repository/5000", { ...EDITS, others: 95_000 }, ALL_STEPS, true),
];

/** Each makes about ten units for every slot, in a small window. */
export const CONCURRENCY_CASES = [1, 4, 16].map((concurrency) => ({
  ...shaped(
    `concurrency/${concurrency}`,
    { kind: "new", files: 10 * concurrency, lines: 1500 * concurrency },
    [],
  ),
  concurrency,
}));
