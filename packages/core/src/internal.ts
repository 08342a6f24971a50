export { listSideLines, type SideLine } from "./diff/sides.ts";
export { findInstallFolder } from "./diff/vendored.ts";
export { ProblemError } from "./errors.ts";
export { findLanguage, LANGUAGES, type Language } from "./languages.ts";
export { ifAvailable, nameOptions, OPTION_NAMES, phrase, setting } from "./problem.ts";
export { cutAfter, formatCount, formatList, formatNumber, shorten } from "./wording.ts";
