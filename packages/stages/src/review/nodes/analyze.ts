import { Analysis, type Analyzer, type FileDiff, type ReviewState } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { filesInScope } from "../../change/classify.ts";
import { placeDiagnostics } from "../../findings/place.ts";
import { withoutLensNames } from "../../lenses/lenses.ts";
import type { RunContext, StageBody } from "../run.ts";
import { toFailure } from "../run.ts";
import type { PlanState } from "./sketch.ts";

type Update = Pick<ReviewState, "analyzerFindings" | "notes" | "failures">;

export const analyzeStage: StageBody<PlanState> = async (state, { services, run }) => {
  const files = filesInScope(state).filter(({ path }) => !state.sketched?.has(path));
  const updates = await Promise.all(
    services.analyzers.map((one) => runAnalyzer(one, files, { services, run })),
  );
  const finished = services.analyzers.filter((_, at) => updates[at]?.failures.length === 0);
  return {
    toolsRun: withoutLensNames(["secrets", ...finished.map(({ name }) => name)], services.rules),
    analyzerFindings: updates.flatMap((update) => update.analyzerFindings),
    notes: updates.flatMap((update) => update.notes),
    failures: updates.flatMap((update) => update.failures),
  };
};

async function runAnalyzer(
  analyzer: Analyzer,
  files: FileDiff[],
  { services, run }: RunContext,
): Promise<Update> {
  try {
    const { diagnostics, notes } = Analysis.parse(
      await analyzer.analyze(files, services.workspace),
    );
    const analyzerFindings = placeDiagnostics(diagnostics, files, analyzer.name);
    return { analyzerFindings, notes, failures: [] };
  } catch (cause) {
    const error = new Error(`The ${analyzer.name} analyzer failed: ${errorMessage(cause)}`);
    const failure = toFailure(error, { stage: "analyze", unit: null, round: 0 }, run);
    return { analyzerFindings: [], notes: [], failures: [failure] };
  }
}
