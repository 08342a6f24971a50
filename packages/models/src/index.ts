export { chooseModel, ModelChoice, type ModelPreferences } from "./choose.ts";
export { type Connection, connectModel } from "./connect.ts";
export { type Environment, findKey } from "./keys.ts";
export { KEY_VARIABLES, MODEL_VARIABLES, Provider } from "./providers.ts";
