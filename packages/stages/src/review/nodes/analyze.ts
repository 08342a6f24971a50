import {
  Analysis,
  type Analyzer,
  type FileDiff,
  messageOf,
  type ReviewState,
} from "@revtrace/core";
import { filesInScope } from "../../change/classify.ts";
import { placeDiagnostics } from "../../findings/place.ts";
import { withoutLensNames } from "../../lenses/lenses.ts";
import type { Run, StageBody } from "../run.ts";
import { failureOf } from "./failure.ts";

type Update = Pick<ReviewState, "analyzerFindings" | "notes" | "failures">;

export const analyzeStage: StageBody<ReviewState> = async (state, { run }) => {
  const files = filesInScope(state).filter(({ path }) => !run.sketched.has(path));
  const updates = await Promise.all(run.analyzers.map((one) => runAnalyzer(one, files, run)));
  const finished = run.analyzers.filter((_, at) => updates[at]?.failures.length === 0);
  return {
    toolsRun: withoutLensNames(["secrets", ...finished.map(({ name }) => name)], run.rules),
    analyzerFindings: updates.flatMap((update) => update.analyzerFindings),
    notes: updates.flatMap((update) => update.notes),
    failures: updates.flatMap((update) => update.failures),
  };
};

async function runAnalyzer(analyzer: Analyzer, files: FileDiff[], run: Run): Promise<Update> {
  try {
    const { diagnostics, notes } = Analysis.parse(await analyzer.analyze(files, run.workspace));
    const analyzerFindings = placeDiagnostics(diagnostics, files, analyzer.name);
    return { analyzerFindings, notes, failures: [] };
  } catch (cause) {
    const error = new Error(`The ${analyzer.name} analyzer failed: ${messageOf(cause)}`);
    const failure = failureOf(error, { stage: "analyze", unit: null, round: 0 }, run);
    return { analyzerFindings: [], notes: [], failures: [failure] };
  }
}
