import { InputError } from "@revtrace/core";
import type { ChangeRef } from "./change.ts";
import type { Env, ForgeKind } from "./forge.ts";
import { github } from "./github/index.ts";

/** Every kind of host. To add one, give it a folder beside `github/` and a place here. */
const FORGES: readonly ForgeKind[] = [github];

/** A stored run that names no kind is of a change on GitHub. */
export function findForgeKind(id: string = github.id): ForgeKind {
  const kind = FORGES.find((each) => each.id === id);
  if (kind) return kind;
  throw new InputError(`This release knows no host of the kind "${id}". Upgrade Revtrace.`);
}

/** Finds the configured host that a pull request's URL is on, or throws the first one's refusal. */
export function parseChangeUrl(text: string, env: Env): { kind: ForgeKind; ref: ChangeRef } {
  let refusal: unknown;
  for (const kind of FORGES) {
    try {
      return { kind, ref: kind.parseUrl(text, env) };
    } catch (error) {
      refusal ??= error;
    }
  }
  throw refusal;
}
