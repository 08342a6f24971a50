export type { ModelRequest, ModelScript, ScriptedReply, ServedProvider } from "./script.ts";
export { type ModelServer, startModelServer } from "./server.ts";
