import type { RunStats } from "@revtrace/artifact-store";
import { formatCount, formatNumber } from "@revtrace/core/internal";
import { formatShare, numeric, type Passage } from "@revtrace/report/internal";

const PATTERNS_SHOWN = 10;

// biome-ignore format: a table
const FATES = [
  { key: "fixed", name: "Fixed", tone: "good", meaning: "A later review saw it gone" },
  { key: "dismissed", name: "Dismissed", tone: "bad", meaning: "Someone said that it needs no fix" },
  { key: "withdrawn", name: "Withdrawn", tone: "bad", meaning: "Revtrace took it back after a reply" },
  { key: "ignored", name: "Ignored", tone: "incomplete", meaning: "Reported again after more work" },
  { key: "unknown", name: "Unknown", tone: "neutral", meaning: "No later review has told" },
] as const;

export function describeFates({ findings }: RunStats): Passage[] {
  if (findings.total === 0) return [];
  const rows = FATES.map(({ key, name, tone, meaning }) => {
    const share = findings[key] / findings.total;
    return [
      name,
      { text: formatNumber(findings[key]), detail: formatShare(share), share, tone },
      meaning,
    ];
  });
  return [
    { columns: [{ header: "Outcome" }, ...numeric("Findings"), { header: "Means" }], rows },
    {
      note: "Each verified finding counts once, however many pushes reported it. That one is gone doesn't prove that the new code is right.",
    },
  ];
}

export function describePatterns({ outcomes, patterns, files }: RunStats): Passage[] {
  if (outcomes.length === 0) return [];
  const toRow = (name: string, some: RunStats["outcomes"]): string[] => [
    name,
    ...FATES.map(({ key }) => formatNumber(some.reduce((sum, one) => sum + one[key], 0))),
  ];
  const others = outcomes.slice(PATTERNS_SHOWN);
  return [
    {
      columns: [{ header: "Findings by pattern" }, ...numeric(...FATES.map(({ name }) => name))],
      rows: [
        ...outcomes.slice(0, PATTERNS_SHOWN).map((one) => toRow(one.pattern, [one])),
        ...(others.length > 0 ? [toRow(formatCount(others.length, "other"), others)] : []),
        toRow("all", outcomes),
      ],
      totalled: true,
    },
    describeRecurring("pattern", patterns),
    describeRecurring("file", files),
  ];
}

function describeRecurring(noun: string, items: RunStats["files"]): Passage {
  if (items.length === 0) return { note: `No ${noun} has had more than one distinct finding.` };
  return {
    columns: [
      { header: `Recurring ${noun}` },
      ...numeric("Distinct findings", "Runs with a new one"),
    ],
    rows: items.map(({ name, findings, runs }) => [
      name,
      formatNumber(findings),
      formatNumber(runs),
    ]),
  };
}
