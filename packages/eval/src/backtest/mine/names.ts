import type { LoggedCommit } from "@revtrace/workspace/internal";
import type { Change } from "./changes.ts";
import { readSubject } from "./messages.ts";

const SHORTEST_ID = 7;

/** The changes so far, by all that a later message may call them. */
export class ChangeNames {
  readonly #changes = new Map<string, Change>();
  readonly #ids = new Map<string, string[]>();

  add({ sha, message }: LoggedCommit, change: Change): void {
    const start = sha.slice(0, SHORTEST_ID);
    this.#ids.set(start, [...(this.#ids.get(start) ?? []), sha]);
    for (const name of [sha, readSubject(message), change.title]) this.#changes.set(name, change);
    if (change.pr !== undefined) this.#changes.set(`#${change.pr}`, change);
  }

  find(name: string): Change | undefined {
    const sha = this.#ids.get(name.slice(0, SHORTEST_ID))?.find((id) => id.startsWith(name));
    return this.#changes.get(sha ?? name);
  }
}
