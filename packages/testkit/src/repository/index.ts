export { createTempFolder, type TempFolder } from "./temp-folder.ts";
export {
  createTempRepository,
  diffOf,
  type FileChanges,
  type TempRepository,
} from "./temp-repository.ts";
