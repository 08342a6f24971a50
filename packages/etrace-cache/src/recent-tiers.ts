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

  /** Forgets it too: a second review of the change needs a second lookup to have had a hint. */
  take(repository: string, files: readonly FileSignature[]): Tier {
    const key = keyOf(repository, files);
    const tier = this.#tiers.get(key) ?? "miss";
    this.#tiers.delete(key);
    return tier;
  }
}

function keyOf(repository: string, files: readonly FileSignature[]): string {
  return hashOf(
    repository,
    files.map(({ digest }) => digest),
  );
}
