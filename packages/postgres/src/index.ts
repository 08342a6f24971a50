export { Database } from "./database.ts";
export type { Schema } from "./migrate.ts";
