import type { Tier } from "./etrace.ts";
import { hashOf } from "./hash.ts";
import type { FileSignature } from "./signature.ts";

const MAX_CHANGES = 10_000;

/** The tiers that changes were given, so that a hinted review stored by hand is known as one. */
export class RecentTiers {
  readonly #tiers = new Map<string, Tier>();

  set(repository: string, files: readonly FileSignature[], tier: Tier): void {
    this.#tiers.set(keyOf(repository, files), tier);
    const [oldest = ""] = this.#tiers.keys();
    if (this.#tiers.size > MAX_CHANGES) this.#tiers.delete(oldest);
  }

  get(repository: string, files: readonly FileSignature[]): Tier {
    return this.#tiers.get(keyOf(repository, files)) ?? "miss";
  }
}

function keyOf(repository: string, files: readonly FileSignature[]): string {
  return hashOf(
    repository,
    files.map(({ digest }) => digest),
  );
}
