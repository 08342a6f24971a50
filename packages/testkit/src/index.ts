export * from "./model/index.ts";
export * from "./repository/index.ts";
