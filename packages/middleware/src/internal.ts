export { describeModelSettings } from "./fingerprint.ts";
