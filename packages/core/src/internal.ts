export { cacheCalls } from "./cache-calls.ts";
export { withLineCounts } from "./diff/assemble.ts";
export { type DeclaredExemptions, findExemptions } from "./diff/exemption.ts";
export { isLfsPointer } from "./diff/file-description.ts";
export { fileDiff } from "./diff/file-header.ts";
export { readDiffLine } from "./diff/hunk.ts";
export { filesIn } from "./diff/parse.ts";
export { unquote } from "./diff/paths.ts";
export * from "./diff/sides.ts";
export { findInstallFolder } from "./diff/vendored.ts";
export { DISMISSALS_FILE, PlacedDismissal } from "./dismissal.ts";
export { errorMessage, ProblemError, parseOrExplain } from "./errors.ts";
export { fence } from "./fence.ts";
export { compareSeverity, isGrave, overlaps } from "./finding.ts";
export { firstOfEach } from "./first-of-each.ts";
export { findFreeId } from "./free-id.ts";
export * from "./imports.ts";
export { findLanguage, LANGUAGES, type Language } from "./languages.ts";
export {
  type Entry as LockfileEntry,
  getPackageName,
  getVersion,
  labelEntry,
} from "./lockfiles/entries.ts";
export { diagnoseLockfile, isWeakChecksum } from "./lockfiles/findings.ts";
export { isLockfile, type LockfileChange, readLockfile } from "./lockfiles/read.ts";
export { matchPaths, type PathTest } from "./match-paths.ts";
export * from "./modules.ts";
export { parseJson } from "./parse-json.ts";
export { ifAvailable, nameOptions, OPTION_NAMES, phrase, setting } from "./problem.ts";
export { type Relay, type RelayedQuestion, Unanswered } from "./relay.ts";
export { SigningSecret, signMessage, verifySignature } from "./signing.ts";
export { parseSince } from "./since.ts";
export { splitLines } from "./split-lines.ts";
export { Failure, Guideline, Outcome, Part, Unit, UnitResult } from "./state.ts";
export { ADVICE_LENSES, STAGE_NAMES } from "./team-rules.ts";
export { isTestPath } from "./test-paths.ts";
export { LONGEST_TIMER_MS } from "./timers.ts";
export { type Spent, sumOrUnknown, sumSpent, usageOfCalls } from "./usage.ts";
export * from "./wording.ts";
