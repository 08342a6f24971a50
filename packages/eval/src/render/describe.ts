import { type SettingNames, wordProblem } from "@revtrace/core";
import { formatCount, formatList, phrase, setting } from "@revtrace/core/internal";
import type { Block } from "@revtrace/report/internal";
import type { Evaluation } from "../result.ts";
import { breakdownTables, changeTable, summaryTable } from "./tables.ts";
import { describeConfiguration, describeModel, describeUsage, UNSCORED } from "./wording.ts";

const NAMES_SHOWN = 5;

/** What limits the figures comes before them. */
export function describeEvaluation(evaluation: Evaluation, names?: SettingNames): Block[] {
  const { status, labelsFile, configurations, changes } = evaluation;
  const source = labelsFile ?? "the built-in suite, which is model-labelled";
  const hasScore = configurations.some(({ score }) => score);
  return [
    { heading: status === "complete" ? "Evaluation" : "Evaluation: INCOMPLETE" },
    { text: `${formatCount(changes.length, "change")} from ${source}.` },
    { items: configurations.map(describeConfiguration) },
    ...(status === "complete" ? [] : gaps(evaluation)),
    ...(hasScore ? figures(evaluation, names) : []),
    { heading: "Changes" },
    changeTable(evaluation),
    ...notes(evaluation),
  ];
}

function gaps({ configurations, changes }: Evaluation): Block[] {
  const kept = changes.filter((change) => change.counted).length;
  const scoreless = configurations.filter(({ score }) => !score).map(({ name }) => name);
  const text = [
    kept === 0 && "No change could be counted, so there is no score.",
    kept > 0 && scoreless.length > 0 && `${scoreless.join()} has no score.`,
    kept > 0 &&
      kept < changes.length &&
      `The figures cover only ${kept} of ${changes.length} changes, and may be higher or lower than the whole set's.`,
  ];
  const failures = changes.flatMap(({ name, trials }) =>
    trials.flatMap(({ status, reasons }, at) => {
      if (status === "scored") return [];
      return { name, what: `${configurations[at]?.name}, ${UNSCORED[status]}`, reasons };
    }),
  );
  const alike = Map.groupBy(failures, ({ what, reasons }) => `${what}: ${reasons.join(" ")}`);
  const items = [...alike].map(([cause, group]) => `${cause} (${listNames(group)})`);
  return [{ text: text.filter(Boolean).join(" ") }, { items }];
}

function listNames(changes: readonly { name: string }[]): string {
  return formatList([...new Set(changes.map(({ name }) => name))], NAMES_SHOWN);
}

function figures(evaluation: Evaluation, names: SettingNames | undefined): Block[] {
  const { judge, lineTolerance, overlap } = evaluation;
  const near = `within ${lineTolerance} lines of a label`;
  const method = judge
    ? `A finding matches when it is ${near} and the judge, ${describeModel(judge.model)}, says that they raise the same problem.`
    : wordProblem(
        phrase`Any finding ${near} matches it, whatever it says, which flatters a reviewer. Pass ${setting.judgeModel} to compare their meaning too.`,
        names,
      );
  const compared =
    overlap &&
    `Labels found by both: ${overlap.both}; by A alone: ${overlap.onlyA}; by B alone: ${overlap.onlyB}; by neither: ${overlap.neither}.`;
  return [
    { heading: judge ? "Scored by place and meaning" : "Scored by place alone" },
    { text: method },
    summaryTable(evaluation),
    { text: `Brackets hold 95% intervals. ${compared ?? ""}` },
    ...breakdownTables(evaluation),
  ];
}

function notes({ status, judge, configurations, changes, warnings }: Evaluation): Block[] {
  const ofReviews = changes.flatMap(({ name, trials }) =>
    trials.flatMap((trial) => trial.warnings.map((warning) => ({ name, warning }))),
  );
  const items = [
    ...configurations.flatMap(({ name, score }) =>
      score?.contested
        ? `${name}: ${score.contested} of its ${formatCount(score.hits, "hit")} would match a rejected comment too.`
        : [],
    ),
    ...(judge ? [`The judge took ${describeUsage(judge.usage)}, which no table includes.`] : []),
    ...(status === "complete" ? [] : configurations).map(
      ({ name, spent }) => `${name} took in all, counted or not: ${describeUsage(spent)}.`,
    ),
    ...warnings,
    ...[...Map.groupBy(ofReviews, ({ warning }) => warning)].map(
      ([warning, group]) => `${warning} (${listNames(group)})`,
    ),
  ];
  return items.length === 0 ? [] : [{ heading: "Notes" }, { items }];
}
