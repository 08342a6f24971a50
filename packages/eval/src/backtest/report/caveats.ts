import { formatCount, formatList, shorten } from "@revtrace/core/internal";
import { formatDay, type Passage } from "@revtrace/report/internal";
import { describeModel } from "../../render/wording.ts";
import type { Backtest } from "../result.ts";
import { formatCommit, type Names, nameChange } from "./wording.ts";

const MOST_REJECTED = 10;
const LONGEST_REASON = 240;
const NARROWED =
  "Only the latest part of the history was read, and a bug counts only if both its change and its fix lie there. So bugs that live long are under-counted, and the days lived are on the low side.";

interface Gap {
  noun: string;
  name: string;
  cause: string;
}

type Attempt = { status: string; reasons: string[] };

function findCause(attempts: Attempt[]): string {
  const unfinished = attempts.filter(({ status }) => status === "failed" || status === "not_run");
  return [...new Set(unfinished.flatMap(({ reasons }) => reasons))].join(" ");
}

/** Grouped by cause, since a budget that ran out is the cause of hundreds. */
export function describeGaps({ bugs, untouched, leftOut }: Backtest): Passage[] {
  const gaps: Gap[] = [
    ...bugs
      .filter(({ counted }) => !counted)
      .map(({ change, outcomes }) => ({
        noun: "bug",
        name: nameChange(change),
        cause: findCause(outcomes),
      })),
    ...untouched
      .filter(({ counted }) => !counted)
      .map(({ change, replays }) => ({
        noun: "untouched change",
        name: nameChange(change),
        cause: findCause(replays),
      })),
    ...leftOut
      .filter(({ status }) => status !== "rejected")
      .map(({ fix, fixSubject, reason }) => ({
        noun: "unlabelled candidate",
        name: `${fixSubject} (${formatCommit(fix)})`,
        cause: reason,
      })),
  ];
  if (gaps.length === 0) return [];
  const groups = Map.groupBy(gaps, ({ noun, cause }) => `${noun} ${cause}`).values();
  const items = [...groups].flatMap((group) =>
    group
      .slice(0, 1)
      .map(
        ({ noun, cause }) =>
          `${formatCount(group.length, noun)}: ${formatList(group.map(({ name }) => name))}. ${cause}`,
      ),
  );
  return [{ text: "These are in none of the scores, as a catch or as a miss." }, { items }];
}

export function describeRejected({ leftOut }: Backtest): Passage[] {
  const rejected = leftOut.filter(({ status }) => status === "rejected");
  if (rejected.length === 0) return [];
  const items = rejected
    .slice(0, MOST_REJECTED)
    .map(
      ({ fix, fixSubject, reason }) =>
        `${fixSubject} (${formatCommit(fix)}): ${shorten(reason, LONGEST_REASON)}`,
    );
  const more = rejected.length - items.length;
  return [
    {
      text: "The labeller read these fixes, and found no bug that the suspected change brought in.",
    },
    { items },
    ...(more > 0 ? [{ note: `The JSON has ${more} more.` }] : []),
  ];
}

export function describeCaveats(backtest: Backtest, names: Names): Passage[] {
  const { judge, history } = backtest;
  const isNarrowed = backtest.labeller && (history.since ?? history.last) !== null;
  const training = history.since
    ? `Only changes from ${formatDay(history.since)} on were used, by \`${names.since}\`. Check that this is after the model's training ended.`
    : `To rule that out, run it with \`${names.since}\` and a date after the model's training ended.`;
  const labels = [describeLabels(backtest), ...(isNarrowed ? [NARROWED] : [])];
  if (backtest.configurations.length === 0) return [{ items: labels }];
  const items = [
    ...labels,
    `A model, ${describeModel(judge.model)}, judged whether each finding is the bug that was fixed. It can err either way.`,
    `If this code is public, the reviewing model may have seen it, and the fixes, in training. That would flatter it. ${training}`,
    "Only bugs that someone found and fixed are here, and only those that the history ties to a change. An untouched change may have a bug that nobody has met, so a finding there is not always a false alarm.",
    "Each change was reviewed once, and a model's answers vary. The intervals allow for the size of the sample, but not for wrong labels.",
  ];
  return [{ items }];
}

function describeLabels({ labeller, labelsFile, leftOut, bugs }: Backtest): string {
  if (!labeller)
    return `The bugs are those in ${labelsFile ?? "a file"}. If a backtest saved it, a model wrote its labels, but for those edited since.`;
  const rejected = leftOut.filter(({ status }) => status === "rejected").length;
  return `The bugs are model-labelled, and no person has checked them. ${describeModel(labeller.model)} read each change with its fix, kept ${bugs.length} and rejected ${rejected}.`;
}
