export { listSideLines, type SideLine } from "./diff/sides.ts";
export { findInstallFolder } from "./diff/vendored.ts";
export { findLanguage, LANGUAGES, type Language } from "./languages.ts";
export { cutAfter, formatCount, formatList, formatNumber, shorten } from "./wording.ts";
