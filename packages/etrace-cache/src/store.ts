import { AsyncLocalStorage } from "node:async_hooks";
import { errorMessage } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { type CacheArchive, readArchiveRecords, toArchive } from "./archive.ts";
import {
  type CacheRecord,
  type Limits,
  measureRecord,
  type RepositoryTotals,
} from "./backends/backend.ts";
import type { Policy } from "./decide.ts";
import { type Decision, miss } from "./decision.ts";
import { type ETrace, isFullReview, ResultRecord, type StoredResult, type Tier } from "./etrace.ts";
import { hashParts } from "./hash.ts";
import { type Change, type ReviewedChange, summarizeChange, toETrace } from "./inputs.ts";
import { maskName } from "./masking.ts";
import { resolveOptions, type StoreOptions, type StoreSettings } from "./options.ts";
import {
  computeETraceId,
  computeResultId,
  readETrace,
  readResult,
  readStoredAt,
  toETraceRecords,
  toResultRecord,
} from "./records.ts";
import { findSimilar, recall } from "./retrieval.ts";
import { addsFindings } from "./review.ts";
import type { FileSignature } from "./signature.ts";
import { pathTag, tag } from "./tags.ts";
import { isTrusted, markImported, signEntry } from "./trust.ts";

export interface CacheStatistics extends Omit<RepositoryTotals, "repository">, Limits {
  repositories: RepositoryTotals[];
}

interface Subscription {
  listener(message: string): void;
  /** The last one that it heard of. */
  outage?: Error;
}

const MAX_RECENT_TIERS = 10_000;
const NO_SECRET =
  "Shared and imported reviews are not reused, since there is no secret to verify them with. Make one with `openssl rand -hex 32`, and set it as REVTRACE_STATE_SECRET, the Action's `state-secret` or the store's `secret`.";
const NOT_SIGNED =
  "Some cache entries were not signed with this secret for this repository, so they are not reused.";

/**
 * Remembers reviews, and decides what they can do for a new change. Bad input throws an
 * `InputError`. A broken cache only costs a warning in the methods that a review calls; those that
 * manage the cache (`invalidate`, `clear`, `statistics`, `export`, `import`) reject.
 */
export class PRReviewETraceStore implements AsyncDisposable {
  readonly #settings: StoreSettings;
  /** Each change's tier, so that a review stored later is known to have used a hint. */
  readonly #recentTiers = new Map<string, Tier>();
  readonly #listeners = new Set<Subscription>();
  readonly #callerListener = new AsyncLocalStorage<Subscription>();
  readonly #byDefault: Subscription = {
    listener: (message) => process.emitWarning(message, "RevtraceWarning"),
  };

  constructor(options: StoreOptions = {}) {
    this.#settings = resolveOptions(options, (message) => this.#warn(message));
  }

  /** Until the returned function is called. With no listener, warnings are Node's own. */
  onWarning(listener: (message: string) => void): () => void {
    const subscription = { listener };
    this.#listeners.add(subscription);
    return () => this.#listeners.delete(subscription);
  }

  /** Runs `work`, and tells `listener` the warnings of its calls alone. */
  withWarnings<T>(listener: (message: string) => void, work: () => Promise<T>): Promise<T> {
    return this.#callerListener.run({ listener }, work);
  }

  /** The tier that the change gets, with all that its hint needs. */
  async recall(query: Change & Policy): Promise<Decision> {
    const subject = summarizeChange(query);
    if (subject.outline.files.length === 0) return miss("The change is empty.");
    const repository = this.#scope(query.repository);
    const reviewer = query.reviewer ? maskName(query.reviewer) : undefined;
    const decision = await this.#attempt("read", miss("The cache could not be read."), () =>
      recall(this.#settings, repository, subject, { ...query, reviewer }),
    );
    this.#recentTiers.set(hashChange(repository, subject.outline), decision.tier);
    const [oldest = ""] = this.#recentTiers.keys();
    if (this.#recentTiers.size > MAX_RECENT_TIERS) this.#recentTiers.delete(oldest);
    return decision;
  }

  /** The top K past reviews above the threshold, nearest first. Similar does not mean safe. */
  async search(query: Change): Promise<{ etrace: ETrace; similarity: number }[]> {
    const subject = summarizeChange(query);
    const repository = this.#scope(query.repository);
    return this.#attempt("read", [], () => findSimilar(this.#settings, repository, subject));
  }

  /** Remembers a review that succeeded. */
  async store(change: ReviewedChange): Promise<void> {
    const etrace = toETrace({
      ...change,
      repository: change.repository || this.#settings.repository,
    });
    etrace.tier =
      change.tier || (this.#recentTiers.get(hashChange(etrace.repository, etrace)) ?? "miss");
    await this.#attempt("written", undefined, async () => {
      if (await this.#addsNothing(etrace)) return;
      const { trust, embedder } = this.#settings;
      await this.#put(await toETraceRecords([{ etrace: signEntry(etrace, trust) }], embedder));
    });
  }

  /** Those that exist and may be used, by key. */
  getResults(repository: string, keys: readonly string[]): Promise<Map<string, StoredResult>> {
    return this.#attempt("read", new Map(), async () => {
      const scope = this.#scope(repository);
      const ids = keys.map((key) => computeResultId(scope, key));
      const { results, refused } = await this.#readResults(scope, ids);
      const { secret, verifiedOnly, shared } = this.#settings.trust;
      if (refused > 0 || (verifiedOnly && shared && !secret)) this.#warnOfUnverified();
      return new Map(results.map((result) => [result.key, result]));
    });
  }

  async putResults(records: readonly ResultRecord[]): Promise<void> {
    const storedAt = Date.now();
    const results = records.map((record) => ({
      ...ResultRecord.parse(record),
      repository: this.#scope(record.repository),
      storedAt,
    }));
    await this.#attempt("written", [], () =>
      this.#put(results.map((result) => toResultRecord(signEntry(result, this.#settings.trust)))),
    );
  }

  /** The results that have this among their `paths`, newest first. */
  latestResults(repository: string, path: string, limit = 10): Promise<StoredResult[]> {
    return this.#attempt("read", [], async () => {
      const scope = this.#scope(repository);
      const found = await this.#settings.backend.find([tag(scope, "result", path)], limit);
      const ids = found.map(({ id }) => id);
      return (await this.#readResults(scope, ids)).results;
    });
  }

  /** Removes whatever changed, inspected or depended on one of the files, and counts it. */
  invalidate(scope: { paths: readonly string[]; repository?: string }): Promise<number> {
    const repository = this.#scope(scope.repository);
    return this.#settings.backend.remove(scope.paths.map((path) => pathTag(repository, path)));
  }

  /** Removes one repository's entries, or all, and counts them. */
  clear(repository?: string): Promise<number> {
    const tags = repository === undefined ? undefined : [tag(this.#scope(repository), "all")];
    return this.#settings.backend.remove(tags);
  }

  async statistics(): Promise<CacheStatistics> {
    const { backend, maxEntries, maxBytes } = this.#settings;
    const repositories = await backend.totals();
    repositories.sort((a, b) => a.repository.localeCompare(b.repository));
    const sum = (field: "etraces" | "results" | "bytes"): number =>
      repositories.reduce((total, repository) => total + repository[field], 0);
    const totals = { etraces: sum("etraces"), results: sum("results"), bytes: sum("bytes") };
    return { ...totals, maxEntries, maxBytes, repositories };
  }

  async export(): Promise<CacheArchive> {
    return toArchive(await this.#settings.backend.list());
  }

  /**
   * Adds all of an export, or nothing, and keeps any entry that is newer than its copy there. It
   * signs nothing, and an entry that can't be verified never wins over one that can.
   */
  async import(archive: unknown): Promise<{ etraces: number; results: number }> {
    const { backend, embedder, trust } = this.#settings;
    const records = (await readArchiveRecords(archive, embedder, this.#scope())).map(markImported);
    const kept = await backend.get(records.map(({ id }) => id));
    const usable = new Set(records.filter((one) => isTrusted(one.body, one.repository, trust)));
    const replacesCopy = (record: CacheRecord): boolean => {
      const copy = kept.get(record.id);
      if (copy === undefined) return true;
      const isCopyUsable = isTrusted(copy, record.repository, trust);
      if (isCopyUsable !== usable.has(record)) return !isCopyUsable;
      return record.storedAt >= readStoredAt(copy);
    };
    const stored = await this.#put(records.filter(replacesCopy));
    if (usable.size < records.length) this.#warnOfUnverified();
    const etraces = stored.filter(({ kind }) => kind === "etrace").length;
    return { etraces, results: stored.length - etraces };
  }

  close(): Promise<void> {
    return this.#settings.backend.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #scope(repository?: string): string {
    return maskName(repository || this.#settings.repository);
  }

  /** A hinted review does not replace the full one that it rests on, unless it found more. */
  async #addsNothing(etrace: ETrace): Promise<boolean> {
    if (isFullReview(etrace)) return false;
    const [body] = (await this.#settings.backend.get([computeETraceId(etrace)])).values();
    if (!body || !isTrusted(body, etrace.repository, this.#settings.trust)) return false;
    const kept = readETrace(body);
    return isFullReview(kept) && !addsFindings(etrace.review, [kept.review]);
  }

  /** Leaves out a record that would evict everything else, and then itself. */
  async #put(records: readonly CacheRecord[]): Promise<CacheRecord[]> {
    const { backend, maxEntries, maxBytes } = this.#settings;
    const fitting = records.filter((record) => measureRecord(record) <= maxBytes);
    if (fitting.length < records.length) {
      this.#warn(`A review is larger than the cache's ${maxBytes} bytes, so it was not stored.`);
    }
    if (fitting.length > 0) await backend.put(fitting, { maxEntries, maxBytes });
    return fitting;
  }

  async #readResults(
    repository: string,
    ids: readonly string[],
  ): Promise<{ results: StoredResult[]; refused: number }> {
    const { backend, trust } = this.#settings;
    const bodies = await backend.get(ids);
    const found = ids.flatMap((id) => bodies.get(id) ?? []);
    const results = found.filter((body) => isTrusted(body, repository, trust)).map(readResult);
    return { results, refused: found.length - results.length };
  }

  #warnOfUnverified(): void {
    this.#warn(this.#settings.trust.secret ? NOT_SIGNED : NO_SECRET);
  }

  async #attempt<T>(verb: string, fallback: T, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const { outage } = this.#settings.backend;
      const cause = maskSecrets(errorMessage(error));
      if (outage && error === outage) this.#warn(`Going on without the cache. ${cause}`, outage);
      else this.#warn(`The e-trace cache could not be ${verb}: ${cause}`);
      return fallback;
    }
  }

  #warn(message: string, outage?: Error): void {
    const caller = this.#callerListener.getStore();
    const subscriptions = [...this.#listeners, ...(caller ? [caller] : [])];
    for (const subscription of subscriptions.length > 0 ? subscriptions : [this.#byDefault]) {
      if (outage && subscription.outage === outage) continue;
      subscription.outage = outage ?? subscription.outage;
      subscription.listener(message);
    }
  }
}

function hashChange(repository: string, { files }: { files: readonly FileSignature[] }): string {
  return hashParts(repository, ...files.map(({ digest }) => digest));
}
