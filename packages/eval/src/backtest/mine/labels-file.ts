import type { Row } from "../../cases/labels.ts";
import type { Bug } from "./candidate.ts";

type SavedBug = Pick<Bug, "repo" | "pr" | "subject" | "base" | "head" | "expected"> &
  Pick<Row, "fix">;

/** JSON Lines that `eval` takes. A change has one row, so each label also names its own fix. */
export function toLabelsFile(bugs: readonly SavedBug[]): string {
  const byChange = Map.groupBy(bugs, ({ repo, base, head }) => `${repo} ${base} ${head}`);
  return [...byChange.values()]
    .flatMap(([first, ...others]) => {
      if (!first) return [];
      const { repo, pr, subject: title, base, head, fix } = first;
      const expected = [first, ...others].map((bug) => ({ ...bug.expected[0], fix: bug.fix }));
      const row: Omit<Row, "rejected"> = { repo, pr, title, base, head, fix, expected };
      return `${JSON.stringify(row)}\n`;
    })
    .join("");
}
