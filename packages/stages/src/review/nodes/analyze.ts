import { Analysis } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import pMap from "p-map";
import { filesInScope } from "../../change/classify.ts";
import { placeDiagnostics } from "../../findings/place.ts";
import { withoutLensNames } from "../../lenses/lenses.ts";
import type { StageBody } from "../run.ts";
import type { PlanState } from "./unparsed.ts";

export const analyzeStage: StageBody<PlanState> = async (state, { services, fail }) => {
  const files = filesInScope(state).filter(({ path }) => !state.unparsed?.has(path));
  const results = await pMap(services.analyzers, async (analyzer) => {
    const { name } = analyzer;
    try {
      const { diagnostics, notes } = Analysis.parse(
        await analyzer.analyze(files, services.workspace),
      );
      return { name, notes, findings: placeDiagnostics(diagnostics, files, name) };
    } catch (cause) {
      return { failure: fail(new Error(`The ${name} analyzer failed: ${errorMessage(cause)}`)) };
    }
  });
  const finished = results.flatMap(({ name }) => name ?? []);
  return {
    toolsRun: withoutLensNames(["secrets", ...finished], services.rules),
    analyzerFindings: results.flatMap(({ findings }) => findings ?? []),
    notes: results.flatMap(({ notes }) => notes ?? []),
    failures: results.flatMap(({ failure }) => failure ?? []),
  };
};
