import type { CacheBackend } from "./backends/backend.ts";
import { decide, type PastReview, type Policy } from "./decide.ts";
import { type Decision, miss } from "./decision.ts";
import type { Embedder } from "./embedder.ts";
import type { ETrace } from "./etrace.ts";
import type { ChangeSummary } from "./features.ts";
import { buildOutline } from "./gate/outline.ts";
import { ETraceHead, readETrace } from "./records.ts";
import { historyTags, precedentTags, similarityTags } from "./tags.ts";
import { isTrusted, type Trust } from "./trust.ts";

export interface Retriever {
  backend: CacheBackend;
  trust: Trust;
  embedder: Embedder;
  threshold: number;
  topK: number;
}

interface Lookup {
  /** The nearest candidate's, even below the threshold. */
  similarity: number | undefined;
  /** The top K above the threshold, nearest first; among equals, newest first. */
  similar: { id: string; similarity: number }[];
  /** Newest first. */
  relatedIds: string[];
}

/** These bound a lookup's cost, however large the cache is. */
const CANDIDATES_PER_TAG = 32;
const RELATED_PER_TAG = 10;
/** Extra results to fetch, because rounded similarities can tie and the newer review wins a tie. */
const SPARE_NEIGHBOURS = 8;

/** The top K past reviews above the threshold, nearest first. */
export async function findSimilar(
  retriever: Retriever,
  repository: string,
  subject: ChangeSummary,
): Promise<{ etrace: ETrace; similarity: number }[]> {
  const { similar } = await lookUp(retriever, repository, subject, {});
  const ids = similar.map(({ id }) => id);
  const loaded = await loadPastReviews(retriever, repository, ids);
  return similar.flatMap(({ id, similarity }) => {
    const etrace = loaded.get(id)?.etrace;
    return etrace ? [{ etrace, similarity }] : [];
  });
}

export async function recall(
  retriever: Retriever,
  repository: string,
  subject: ChangeSummary,
  policy: Policy,
): Promise<Decision> {
  const { similarity, similar, relatedIds } = await lookUp(retriever, repository, subject, policy);
  if (similarity === undefined) return miss("No past review resembles this change.");
  const similarIds = similar.map(({ id }) => id);
  if (similarIds.length === 0) {
    const why = `The nearest past review has a similarity of ${similarity}, below the threshold of ${retriever.threshold}.`;
    return miss(why, similarity);
  }
  const loaded = await loadPastReviews(retriever, repository, [...similarIds, ...relatedIds]);
  const [nearest, ...others] = similarIds.flatMap((id) => loaded.get(id) ?? []);
  if (!nearest) return miss("No past review that resembles this change could be verified.");
  const related = relatedIds.flatMap((id) => loaded.get(id) ?? []);
  return decide(subject.outline, { similar: [nearest, ...others], similarity, related }, policy);
}

/** The index picks candidates, and only those are scored. */
async function lookUp(
  { backend, embedder, threshold, topK }: Retriever,
  repository: string,
  subject: ChangeSummary,
  { reviewer, trustAnonymous }: Policy,
): Promise<Lookup> {
  const reviewers = new Set([reviewer ?? null, ...(trustAnonymous ? [null] : [])]);
  const relatedTags = [
    ...historyTags(repository, subject.outline),
    ...[...reviewers].flatMap((one) => precedentTags(repository, subject.outline, one)),
  ];
  const related = await backend.find([...new Set(relatedTags)], RELATED_PER_TAG);
  const embed = async (): Promise<string> => (await embedder.embed([subject]))[0] ?? "";
  const query = backend.nearest && (await embed());
  const wanted = JSON.stringify({ embedder: embedder.id, vector: query });
  const alike = await (backend.nearest?.(repository, wanted, topK + SPARE_NEIGHBOURS) ??
    backend.find(similarityTags(repository, subject), CANDIDATES_PER_TAG));
  const heads = new Map([...alike, ...related].map(({ id, head }) => [id, head]));
  const candidates = Array.from(heads, ([id, head]) => ({
    id,
    ...ETraceHead.parse(JSON.parse(head)),
  })).filter((candidate) => candidate.embedder === embedder.id);

  const score = embedder.scorer(query ?? (candidates.length > 0 ? await embed() : ""));
  const ranked = candidates
    .map(({ id, vector }) => ({ id, similarity: Number(score(vector).toFixed(4)) || 0 }))
    .sort((a, b) => b.similarity - a.similarity);
  const similar = ranked.filter(({ similarity }) => similarity >= threshold).slice(0, topK);
  return { similarity: ranked[0]?.similarity, similar, relatedIds: related.map(({ id }) => id) };
}

async function loadPastReviews(
  { backend, trust }: Retriever,
  repository: string,
  ids: readonly string[],
): Promise<Map<string, PastReview>> {
  const loaded = new Map<string, PastReview>();
  for (const [id, body] of await backend.get(ids)) {
    if (!isTrusted(body, repository, trust)) continue;
    const etrace = readETrace(body);
    loaded.set(id, { etrace, outline: buildOutline(etrace.files) });
  }
  return loaded;
}
