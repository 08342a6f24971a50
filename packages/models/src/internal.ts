export {
  findProvider,
  lacksCredentials,
  PROVIDER_NAMES,
  PROVIDERS,
  SECRET_VARIABLES,
} from "./providers/index.ts";
