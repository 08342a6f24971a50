export { type DeclaredExemptions, findExemptions } from "./diff/exemption.ts";
export { isLfsPointer } from "./diff/file-description.ts";
export { readDiffLine } from "./diff/hunk.ts";
export { filesIn } from "./diff/parse.ts";
export { listSideLines, type SideLine } from "./diff/sides.ts";
export { findInstallFolder } from "./diff/vendored.ts";
export { DISMISSALS_FILE, PlacedDismissal } from "./dismissal.ts";
export { errorMessage, ProblemError } from "./errors.ts";
export { fence } from "./fence.ts";
export { compareSeverity, overlaps } from "./finding.ts";
export { findFreeId } from "./free-id.ts";
export {
  findModule,
  isQuoted,
  type SlashedName,
  scanImports,
  scanTypes,
  spellImport,
  type WrittenImport,
} from "./imports.ts";
export { findLanguage, LANGUAGES, type Language } from "./languages.ts";
export {
  type ImportedModule,
  listEndings,
  listModules,
  locateImport,
  type Module,
  type ModuleFiles,
  ModuleIndex,
  namesModule,
} from "./modules.ts";
export { parseJson } from "./parse-json.ts";
export { ifAvailable, nameOptions, OPTION_NAMES, phrase, setting } from "./problem.ts";
export { SigningSecret, signMessage, verifySignature } from "./signing.ts";
export { Failure, Guideline, Outcome, Unit, UnitResult } from "./state.ts";
export { ADVICE_LENSES, STAGE_NAMES } from "./team-rules.ts";
export { isTestPath } from "./test-paths.ts";
export { sumOrUnknown, usageOfCalls } from "./usage.ts";
export { cutAfter, formatCount, formatList, formatNumber, shorten } from "./wording.ts";
