import type { Tier } from "./etrace.ts";
import { hashParts } from "./hash.ts";
import type { FileSignature } from "./signature.ts";

const MAX_CHANGES = 10_000;

/** Remembers each change's tier, so that a review stored later is known to have used a hint. */
export class RecentTiers {
  readonly #tiers = new Map<string, Tier>();

  set(repository: string, files: readonly FileSignature[], tier: Tier): void {
    this.#tiers.set(hashChange(repository, files), tier);
    const [oldest = ""] = this.#tiers.keys();
    if (this.#tiers.size > MAX_CHANGES) this.#tiers.delete(oldest);
  }

  get(repository: string, files: readonly FileSignature[]): Tier {
    return this.#tiers.get(hashChange(repository, files)) ?? "miss";
  }
}

function hashChange(repository: string, files: readonly FileSignature[]): string {
  return hashParts(
    repository,
    files.map(({ digest }) => digest),
  );
}
