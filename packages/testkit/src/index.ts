export * from "./forge/index.ts";
export * from "./gitlab/index.ts";
export * from "./model/index.ts";
export * from "./repository/index.ts";
export * from "./review-script.ts";
