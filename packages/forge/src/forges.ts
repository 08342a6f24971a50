import { InputError } from "@revtrace/core";
import type { ChangeRef } from "./change.ts";
import type { ForgeKind } from "./forge.ts";
import { forgejo, gitea } from "./gitea/index.ts";
import { github } from "./github/index.ts";
import { gitlab } from "./gitlab/index.ts";
import type { Env } from "./host.ts";
import { matchChangeUrl, refuseChangeUrl } from "./url.ts";

/** Every kind of host. To add one, give it a folder beside `github/` and a place here. */
export const FORGES: readonly ForgeKind[] = [github, gitlab, forgejo, gitea];

/** A stored run that names no kind is of a change on GitHub. */
export function findForgeKind(id: string = github.id): ForgeKind {
  const kind = FORGES.find((each) => each.id === id);
  if (kind) return kind;
  throw new InputError(`This release knows no host of the kind "${id}". Upgrade Revtrace.`);
}

/** Finds the configured host that a pull request's URL is on, or says what to configure. */
export function parseChangeUrl(text: string, env: Env): { kind: ForgeKind; ref: ChangeRef } {
  const configured = [];
  for (const kind of FORGES) {
    const host = kind.readHost(env);
    const ref = host && matchChangeUrl(text, kind, host);
    if (ref) return { kind, ref };
    configured.push({ kind, host });
  }
  throw refuseChangeUrl(text, configured);
}
