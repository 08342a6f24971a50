import { expect, test } from "vitest";
import { faultsTable, figuresTable, renderTable, targetsTable } from "./tables.ts";

const ours = { calls: 3, roundTrips: 2, inputTokens: 5001, filesSent: 1, wallMs: 4800, ownMs: 500 };
const theirs = { ...ours, roundTrips: 4, inputTokens: 10_000, wallMs: 8000, ownMs: 200 };
const measured = (peer = theirs) => [
  {
    scenario: "finding",
    byTool: new Map([
      ["revtrace", ours],
      ["open-code-review", peer],
    ]),
  },
];
const row = (table, word) =>
  table
    .split("\n")
    .find((line) => line.includes(word))
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.trim());

test("puts Revtrace's figure as a multiple beside each of a peer's", () => {
  const table = figuresTable(measured());
  expect(row(table, "revtrace").slice(3)).toEqual(["3", "2", "5,001", "4.80", "500", "–"]);
  expect(row(table, "open-code-review").slice(3).join("; ")).toBe(
    "3 (1.00×); 4 (0.50×); 10,000 (0.50×); 8.00 (0.60×); 200 (2.50×); –",
  );
});

test("meets a target at its limit, and misses it just past", () => {
  const table = targetsTable(measured());
  expect(row(table, "finding: round trips")[2]).toBe("2, met");
  expect(row(table, "finding: wall time")[2]).toBe("0.600×, met");
  expect(row(table, "finding: input tokens")[2]).toBe("0.500×, **missed**");
  expect(row(table, "again: calls")[2]).toBe("not measured");
});

test("shows a failed run as an error, and judges nothing by it", () => {
  const results = measured({ error: "It exited 1" });
  expect(row(figuresTable(results), "open-code-review")[2]).toBe("Error: It exited 1");
  expect(row(targetsTable(results), "finding: input tokens")[2]).toBe("not measured");
});

test("credits a log only with trouble that the control doesn't print", () => {
  const result = (fault, troubleLines) => ({
    fault,
    tool: "peer",
    reaction: { exitCode: 0, calls: 1, troubleLines, finding: "lost" },
  });
  const table = faultsTable([result("none", 1), result("prose", 1), result("file", 2)]);
  expect(row(table, "control").slice(2, 5)).toEqual(["0", "No", "No"]);
  expect(row(table, "Prose").slice(2, 5)).toEqual(["**0**", "No", "No"]);
  expect(row(table, "failing file").slice(2, 5)).toEqual(["**0**", "No", "Yes"]);
});

test("keeps a tool's words inside their cell", () => {
  expect(renderTable(["A"], [["x|\n<b>"]]).split("\n")[2]).toBe("| x\\| \\<b> |");
});
