export { createTwins, type Twin, type TwinKind } from "./twins.ts";
