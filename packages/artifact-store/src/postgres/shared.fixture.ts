import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openSharedRunStore, type SharedRunStore } from "../postgres.ts";
import { temporaryFolder } from "../testing.ts";

/** A machine of its own, with an empty state folder. */
export function sharedStore(
  url: string,
  repository: string = randomUUID(),
): { stateDir: string; store: SharedRunStore; warnings: string[] } {
  const stateDir = join(temporaryFolder(), "state");
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  const store = openSharedRunStore(stateDir, { url, repository, onWarning });
  onTestFinished(() => store.close());
  return { stateDir, store, warnings };
}
