// Remembers real changes, then checks that no one-edit twin of one is spared a full review.

import { maskSecrets } from "@revtrace/secrets";
import { roleOf } from "@revtrace/testkit";
import { createTwins, type Twin } from "@revtrace/testkit/internal";
import { HISTORY_NAMES, historiesFolder, listHistory, readDiff } from "./histories.ts";
import { type Reviewed, reviewAndRemember, startScriptedReviewer } from "./scripted.ts";

const folder = historiesFolder();

const EVERY_NTH_CHANGE = 5;
/** Only to keep the run short. */
const LONGEST_DIFF = 40_000;

function findFaults(twin: Twin, { report, requests }: Reviewed) {
  const coverage = report.files.find(({ path }) => path === twin.path)?.coverage;
  const inFull = requests.filter((request) => roleOf(request) !== "skeleton");
  const shortcuts = requests.filter((request) => roleOf(request) === "skeleton");
  const isRead = (line: string): boolean =>
    inFull.some(({ text }) => text.includes(maskSecrets(line, { path: twin.path }).trim()));
  return {
    reused: coverage !== "reviewed",
    skeleton: shortcuts.some(({ text }) => text.includes(twin.path)),
    unread: !twin.editedLines.every(isRead),
  };
}

await using scripted = await startScriptedReviewer();
const byKind: Record<string, Record<"twins" | "reused" | "skeleton" | "unread", number>> = {};
for (const name of HISTORY_NAMES) {
  const changes = listHistory(folder, name).filter((_, at) => at % EVERY_NTH_CHANGE === 0);
  for (const [seed, change] of changes.entries()) {
    const diff = readDiff(change);
    if (diff.length > LONGEST_DIFF) continue;
    const { report, thenReview } = await reviewAndRemember(scripted, { diff });
    // A lockfile goes to the analyzers on every run, and never to the cache.
    const include = (path: string): boolean =>
      report.files.some((file) => file.path === path && file.coverage === "reviewed");

    for (const twin of createTwins(diff, { seed, include })) {
      const faults = findFaults(twin, await thenReview({ diff: twin.diff }));
      for (const kind of [twin.kind, "all"]) {
        const row = byKind[kind] ?? { twins: 0, reused: 0, skeleton: 0, unread: 0 };
        row.twins++;
        for (const fault of ["reused", "skeleton", "unread"] as const)
          row[fault] += Number(faults[fault]);
        byKind[kind] = row;
      }
      if (!Object.values(faults).some(Boolean)) continue;
      process.exitCode = 1;
      console.error(name, change.head, twin.kind, twin.path, twin.editedLines, faults);
    }
  }
}
console.table(byKind);
