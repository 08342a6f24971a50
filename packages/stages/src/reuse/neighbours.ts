import { addSharedTerm, findSharedTerms, type SharedTerms } from "../context/shared-terms.ts";
import type { FileMaterial } from "../units/material.ts";
import type { FileRecord } from "./file-record.ts";

// A file's neighbours are the changed files with which it shares names or literals, or once did.

/** Above any other weight: a term that two files have stopped sharing is where they may disagree. */
const LOST_TERM_WEIGHT = 1000;
const MOST_STORED_TERMS = 200;

/** `remembered` holds the record of each file's present patch, whether or not it can be reused. */
export function findNeighbours(
  materials: ReadonlyMap<string, FileMaterial>,
  remembered: ReadonlyMap<string, FileRecord>,
): SharedTerms {
  const shared = findSharedTerms(Array.from(materials.values(), ({ shown }) => shown));
  for (const [path, { neighbours }] of remembered) {
    for (const { path: other, terms } of neighbours.filter((each) => materials.has(each.path))) {
      const lost = terms.filter((term) => !shared.get(path)?.get(other)?.has(term));
      for (const term of lost) addSharedTerm(shared, [path, other], term, LOST_TERM_WEIGHT);
    }
  }
  return shared;
}

export function toStoredNeighbours(
  path: string,
  neighbours: SharedTerms,
  getPatchDigest: (path: string) => string,
): FileRecord["neighbours"] {
  return [...(neighbours.get(path) ?? [])].map(([other, weights]) => ({
    path: other,
    patch: getPatchDigest(other),
    terms: [...weights]
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_STORED_TERMS)
      .map(([term]) => term),
  }));
}

/**
 * The files to review again, each with the reason. A file whose neighbour was edited is otherwise
 * only shown beside it, which costs less.
 */
export function findUnsettledFiles(
  reusable: ReadonlyMap<string, FileRecord>,
  neighbours: SharedTerms,
  getPatchDigest: (path: string) => string,
): Map<string, string> {
  const unsettled = new Map<string, string>();
  for (const [path, record] of reusable) {
    const present = neighbours.get(path) ?? new Map<string, unknown>();
    const same = record.neighbours.filter((n) => n.patch === getPatchDigest(n.path));
    const seen = new Set(same.map((n) => n.path));
    const isUnseen = (other: string): boolean => !seen.has(other);
    const unseen = [...present.keys()].filter(isUnseen);
    const gone = record.neighbours.find((n) => !present.has(n.path) && isUnseen(n.path))?.path;
    const neverMet = unseen.find((other) => reusable.has(other) && !unsettled.has(other));
    if (gone) {
      unsettled.set(path, `It shared names or values with ${gone}, which has left the change.`);
    } else if (unseen[0] && record.findings.length > 0) {
      unsettled.set(path, `Its findings may rest on ${unseen[0]}, which has changed.`);
    } else if (neverMet) {
      unsettled.set(
        path,
        `It shares names or values with ${neverMet}, which its review did not see.`,
      );
    }
  }
  return unsettled;
}
