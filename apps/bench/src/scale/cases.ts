import { buildSides, LONG_LINES, type Shape, type Sides, withLongLine } from "./changes.ts";

/** `diff` and `repo` are dry runs. `again` repeats the `review`. */
type Step = "diff" | "repo" | "review" | "again";

export interface Case {
  name: string;
  sides(): Sides;
  steps: Step[];
  /** The model's replies then take uneven times, and the calls in flight are counted. */
  concurrency?: number;
}

const LINES_PER_FILE = { one: Number.POSITIVE_INFINITY, hundreds: 333, thousands: 20 };
const SIZES = { "10k": 10_000, "100k": 100_000 };
const IN_FULL: Step[] = ["repo", "review", "again"];

function shaped(name: string, shape: Shape, steps: Step[]): Case {
  return { name, sides: () => buildSides(shape), steps };
}

export const CASES: Case[] = [
  ...Object.entries(LINES_PER_FILE).flatMap(([spread, perFile]) =>
    (["new", "edits"] as const).flatMap((kind) =>
      Object.entries(SIZES).map(([size, lines]) => {
        const shape = { kind, lines, files: Math.max(Math.round(lines / perFile), 1) };
        return shaped(`lines/${spread}/${kind}/${size}`, shape, ["diff", "repo"]);
      }),
    ),
  ),
  ...Object.entries(LONG_LINES).map(([kind, makeLine]) => ({
    name: `long-line/${kind}`,
    sides: () => withLongLine(makeLine()),
    steps: IN_FULL,
  })),
  shaped("files/5000", { kind: "edits", files: 5000, lines: 60_000 }, IN_FULL),
  shaped("repository/10", { kind: "edits", files: 10, lines: 200, others: 99_990 }, IN_FULL),
  ...[1, 4, 16].map((concurrency) => {
    // About ten units for every slot, in a small window.
    const shape = { kind: "new", files: 10 * concurrency, lines: 1500 * concurrency } as const;
    return { ...shaped(`concurrency/${concurrency}`, shape, ["review"]), concurrency };
  }),
];
