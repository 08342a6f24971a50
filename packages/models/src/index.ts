export {
  chooseModel,
  connectModel,
  findKey,
  ModelChoice,
  Price,
  ProviderName as Provider,
} from "./choose.ts";
export type { Connection, Environment, ModelPreferences } from "./provider.ts";
export { KEY_VARIABLES, MODEL_VARIABLES } from "./providers/index.ts";
