export { formatCount, formatNumber, shorten } from "./wording.ts";
