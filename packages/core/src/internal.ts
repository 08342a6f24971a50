export { cutAfter, formatCount, formatList, formatNumber, shorten } from "./wording.ts";
