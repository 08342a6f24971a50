import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import type { Finding } from "@revtrace/core";
import { formatList } from "@revtrace/core/internal";
import pLimit from "p-limit";
import pMap from "p-map";
import { appended, type RecordingOptions, recorded } from "../review/recorded.ts";
import type { StageBody } from "../review/run.ts";
import { type Config, forUnit, getResources } from "../review/run.ts";
import { isWaiting } from "../review/waiting.ts";
import { chooseConcurrency } from "../shared/options.ts";
import type { Rules } from "../shared/rules.ts";
import { baselineStage, checkStage, raisedBaseline } from "./checks.ts";
import { editStage } from "./edit.ts";
import { groupStage } from "./group.ts";
import { confirmStage, parseStage, reviewStage } from "./judge.ts";
import { FixState, type FixTools, isKept, Trial } from "./state.ts";

/** Each of the calling agent's replies plays the fix back, and must not run the checks again. */
const RUNS_ONCE = { restore: true };

const LISTS = {
  settled: appended(FixState.shape.settled),
  failures: appended(FixState.shape.failures),
  warnings: appended(FixState.shape.warnings),
};

/** A stage of validation. If it fails, the edits are not kept. */
function validating(stage: string, body: StageBody<Trial>, options?: RecordingOptions) {
  const failClosed: StageBody<Trial> = async (trial, tools) => {
    try {
      return await body(trial, tools);
    } catch (error) {
      const failure = tools.fail(error);
      return { objection: `could not be validated. ${failure.message}`, failures: [failure] };
    }
  };
  return recorded(stage, failClosed, options);
}

/**
 * A trial validates one set of edits. Stages that cost no tokens come first, and the first
 * objection ends it.
 */
function createTrialGraph(fixTools: FixTools, rules: Rules) {
  // Test suites take every core, and may share ports and files.
  const inTurn = pLimit(1);
  const check: StageBody<Trial> = (trial, tools) => inTurn(checkStage(fixTools), trial, tools);
  const onTo = (next: string) => (trial: Trial) => (isKept(trial) ? next : END);
  const judgesFindings = (trial: Trial): boolean => trial.attempts.length > 0;
  const confirming = { modelName: "verify", asksBeside: (stage: string) => stage !== "edit" };
  return new StateGraph(new StateSchema({ ...Trial.shape, ...LISTS }))
    .addNode("edit", recorded("edit", editStage(fixTools)))
    .addNode("parse", validating("parse", parseStage(fixTools)))
    .addNode("check", validating("check", check, RUNS_ONCE))
    .addNode("review", validating("review", reviewStage(fixTools, rules)))
    .addNode("confirm", validating("confirm", confirmStage(fixTools), confirming))
    .addConditionalEdges(START, (trial) => (judgesFindings(trial) ? "edit" : "check"))
    .addConditionalEdges("edit", onTo("parse"))
    .addConditionalEdges("parse", onTo("check"))
    .addConditionalEdges("check", onTo("review"))
    .addConditionalEdges("review", (trial) =>
      judgesFindings(trial) ? onTo("confirm")(trial) : END,
    )
    .addEdge("confirm", END)
    .compile({ name: "trial" });
}

export function createFixGraph(fixTools: FixTools, rules: Rules) {
  const trialGraph = createTrialGraph(fixTools, rules);
  const attempt = (index: number, start: Partial<Trial>, config: Config): Promise<Trial> =>
    trialGraph.invoke({ ...start, unit: { index } }, forUnit(index, config));

  async function apart({ groups, baseline }: FixState, config: Config): Promise<Partial<FixState>> {
    const tryGroup = (group: Finding[], index: number): Promise<Trial> => {
      const attempts = group.map((finding) => ({ finding, editedBy: null }));
      return attempt(index, { baseline, attempts }, config);
    };
    const concurrency = chooseConcurrency(getResources(config).services.settings);
    const trials = await pMap(groups, tryGroup, { concurrency });
    return { trials, ...collectProblems(trials) };
  }

  /**
   * Tries all kept edits together. If that fails, adds them one by one, so that the final set has
   * passed as a whole.
   */
  async function together(
    { trials, baseline, failures }: FixState,
    config: Config,
  ): Promise<Partial<FixState>> {
    if (isWaiting({ failures })) return {};
    const [first, ...others] = trials.filter(isKept);
    if (!first || others.length === 0) return { checks: first?.checks ?? [] };
    const joint: Trial[] = [];
    const join = async (members: Trial[]): Promise<Trial> => {
      const edits = members.flatMap((member) => member.edits);
      const start = { edits, baseline: raisedBaseline(baseline, members) };
      const trial = await attempt(trials.length + joint.length, start, config);
      joint.push(trial);
      return trial;
    };
    const all = await join([first, ...others]);
    if (isKept(all)) return { checks: all.checks, ...collectProblems(joint) };

    const kept = [first];
    const refused = new Map<Trial, Trial>();
    for (const next of others) {
      if (joint.some(isWaiting)) break;
      const { objection } = kept.length === others.length ? all : await join([...kept, next]);
      const paths = formatList(kept.map(({ edits }) => edits[0]?.path ?? ""));
      const refusal = `passes alone, but with the fixes to ${paths} it ${objection}`;
      if (objection === null) kept.push(next);
      else refused.set(next, { ...next, objection: refusal });
    }
    return {
      trials: trials.map((trial) => refused.get(trial) ?? trial),
      checks: (joint.findLast(isKept) ?? first).checks,
      ...collectProblems(joint),
    };
  }

  const subgraphs = [trialGraph];
  return new StateGraph(new StateSchema({ ...FixState.shape, ...LISTS }))
    .addNode("group", recorded("group", groupStage(fixTools)))
    .addNode("check_before", recorded("check_before", baselineStage(fixTools), RUNS_ONCE))
    .addNode("apart", apart, { subgraphs })
    .addNode("together", together, { subgraphs })
    .addEdge(START, "group")
    .addEdge("group", "check_before")
    .addEdge("check_before", "apart")
    .addEdge("apart", "together")
    .addEdge("together", END)
    .compile({ name: "pr_fix_pipeline" });
}

function collectProblems(trials: readonly Trial[]): Pick<FixState, "failures" | "warnings"> {
  return {
    failures: trials.flatMap(({ failures }) => failures),
    warnings: trials.filter(isKept).flatMap(({ warnings }) => warnings),
  };
}
