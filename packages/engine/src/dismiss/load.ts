import { type Dismissal, InputError, type Workspace } from "@revtrace/core";
import { DISMISSALS_FILE } from "@revtrace/core/internal";
import type { Change } from "../change/change.ts";
import { readLocalFile } from "./local-file.ts";

export interface Loaded {
  dismissals: Dismissal[];
  warnings: string[];
}

/**
 * The base revision's dismissals, or with `local` the working tree's. A broken file is only a
 * warning: losing dismissals hides no finding, and the change that mends it needs a review too.
 */
export async function loadDismissals(change: Change, use: { local: boolean }): Promise<Loaded> {
  const { workspace, address, input } = change;
  if (!workspace) return { dismissals: [], warnings: [] };
  const warnings: string[] = [];
  const orWarn =
    (outcome: string) =>
    (error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`${error.message} ${outcome}`);
    };
  const base =
    (await readBaseDismissals(change.configFrom ?? workspace).catch(
      orWarn("None of its dismissals count."),
    )) ?? [];

  // A pull request and a push are not local.
  if (!address || !use.local) {
    if (input.diff.includes(`\n+++ b/${DISMISSALS_FILE}`)) {
      warnings.push(
        `The change edits ${DISMISSALS_FILE}. Only the base revision's dismissals count here.`,
      );
    }
    return { dismissals: base, warnings };
  }
  const local = await readLocalDismissals(address.root).catch(
    orWarn("The base revision's dismissals count instead."),
  );
  // Only a change that holds the working tree can be deleting the file.
  if (local === undefined || (local === null && address.revisions.head !== "working-tree")) {
    return { dismissals: base, warnings };
  }
  const merged = new Set(base.map((dismissal) => JSON.stringify(dismissal)));
  const dismissals = (local ?? []).map(
    (dismissal): Dismissal =>
      merged.has(JSON.stringify(dismissal)) ? dismissal : { ...dismissal, from: "working_tree" },
  );
  return { dismissals, warnings };
}

/** Null when the working tree has no such file. */
export async function readLocalDismissals(root: string): Promise<Dismissal[] | null> {
  const text = await readLocalFile(root);
  return text === null ? null : parse(text, DISMISSALS_FILE);
}

async function readBaseDismissals(workspace: Workspace): Promise<Dismissal[]> {
  const name = `The base revision's ${DISMISSALS_FILE}`;
  const text = await workspace.readFile(DISMISSALS_FILE, "base");
  if (text !== null) return parse(text, name);
  if (!(await workspace.readBaseLink?.(DISMISSALS_FILE))) return [];
  throw new InputError(`${name} is a symlink. Commit the file in place of the link.`);
}

/** Most repositories have no such file, and need not wait for the YAML parser to load. */
async function parse(text: string, name: string): Promise<Dismissal[]> {
  const { DismissalsText } = await import("./format.ts");
  return new DismissalsText(text, name).dismissals;
}
