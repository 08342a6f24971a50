import * as files from "@revtrace/files";

export { findUnfinishedApplies } from "./fix/apply.ts";
export { readGitVersion } from "./git.ts";
export type { FileEdit, HunkLines } from "./history/edits.ts";
export { type History, type LoggedCommit, openHistory } from "./history/history.ts";
export { writeLoneCommit } from "./lone-commit.ts";
export { decodeFile, decodeSettings as decodeText, describeBytes } from "./text.ts";

/** Its type is written out, since the published declarations can't name a private package. */
export const replaceFile: (file: string, content: string | Buffer) => Promise<void> =
  files.replaceFile;
export { openWithoutWorkingTree } from "./repository.ts";
