import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface TempFolder extends Disposable {
  /** Absolute, with symlinks resolved, so it equals the paths that git prints. */
  readonly path: string;
}

export function createTempFolder(): TempFolder {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "revtrace-test-")));
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}
