export { Analysis, type Analyzer, Diagnostic } from "./analyzer.ts";
export { ModelCall, type RunArtifacts, StageKey, StageResult, ToolUse } from "./artifact.ts";
export { readInBatches } from "./batches.ts";
export { carryFindings } from "./carry-findings.ts";
export { CheckResult, type CheckRunner, CustomCheck } from "./check.ts";
export { ContextSnippet, type ContextSource, FileContext, Snippet } from "./context.ts";
export * from "./diff/index.ts";
export { Dismissal, DismissedFinding } from "./dismissal.ts";
export { Dispute, DisputeAnswer } from "./dispute.ts";
export { InputError, wordError } from "./errors.ts";
export {
  Category,
  Defect,
  DiscardedCandidate,
  Finding,
  Location,
  listPlaces,
  Place,
  Severity,
  Site,
} from "./finding.ts";
export * from "./fix.ts";
export { EarlierFinding, FollowUp, splitPlaces } from "./follow-up.ts";
export * from "./model.ts";
export { ReviewPlan } from "./plan.ts";
export { type Phrase, type Problem, type SettingNames, wordProblem } from "./problem.ts";
export { FileRecall } from "./recall.ts";
export { FileCoverage, Report, StageSummary, Status, Subject, Usage } from "./report.ts";
export { RunDetail, runDetailOf } from "./run-detail.ts";
export { ReviewState } from "./state.ts";
export { stoppedReport } from "./stopped-report.ts";
export { TeamRules } from "./team-rules.ts";
export type { Exemption, SearchQuery, SearchResult, Workspace } from "./workspace.ts";
