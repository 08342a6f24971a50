import type { FileDiff } from "@revtrace/core";
import { findFamilyOrExtension } from "../change/moves/names.ts";
import { findTerms, type TermUse } from "./terms.ts";

/** By path and then by the other file's path, the terms that both hold, each with its weight. */
export type SharedTerms = Map<string, Map<string, Map<string, number>>>;

interface Holder extends TermUse {
  path: string;
  language: string;
}

/** A name that more files of one language hold, such as `toEqual`, is a library's. */
const MOST_HOLDERS_OF_NAME = 5;
/** Each holder of a term is paired with only so many, so that the pairs grow with the files. */
const PAIRED_PER_LANGUAGE = 4;
const PAIRED_LANGUAGES = 8;
/** A term that one file removes and another keeps is the likeliest sign that they disagree. */
const REMOVED_TERM_FACTOR = 32;

/** Pairs the files whose diffs hold the same names and literals, in whatever language. */
export function findSharedTerms(files: readonly FileDiff[]): SharedTerms {
  const holdersByTerm = Map.groupBy(
    files.flatMap((file) => {
      const [path, language] = [file.path, findFamilyOrExtension(file.path)];
      return [...findTerms(file)].map(([term, use]) => ({ ...use, term, path, language }));
    }),
    ({ term }) => term,
  );
  const shared: SharedTerms = new Map();
  for (const [term, holders] of holdersByTerm) {
    if (holders.length < 2) continue;
    for (const [one, other] of pairHolders(holders)) {
      const weight = weighPair(one, other) / Math.log2(holders.length);
      if (weight > 0) addSharedTerm(shared, [one.path, other.path], term, weight);
    }
  }
  return shared;
}

export function addSharedTerm(
  shared: SharedTerms,
  [one, other]: [string, string],
  term: string,
  weight: number,
): void {
  const terms = shared.get(one)?.get(other) ?? new Map<string, number>();
  terms.set(term, weight);
  shared.set(one, (shared.get(one) ?? new Map()).set(other, terms));
  shared.set(other, (shared.get(other) ?? new Map()).set(one, terms));
}

function* pairHolders(holders: readonly Holder[]): Generator<[Holder, Holder]> {
  const rank = ({ telling, changed, whole }: Holder): number =>
    4 * +telling + 2 * +changed + +whole;
  const byLanguage = Map.groupBy(
    holders.toSorted((a, b) => rank(b) - rank(a)),
    ({ language }) => language,
  );
  for (const [language, group] of [...byLanguage].slice(0, PAIRED_LANGUAGES)) {
    const isCommon = group.length > MOST_HOLDERS_OF_NAME;
    for (const one of group.slice(0, PAIRED_PER_LANGUAGE)) {
      for (const other of holders) {
        if (isCommon && other.language === language && !(one.literal && other.literal)) continue;
        if (one !== other) yield [one, other];
      }
    }
  }
}

/** 0 when the two uses probably have nothing to do with each other. */
function weighPair(one: Holder, other: Holder): number {
  const [areWhole, areForeign] = [one.whole && other.whole, one.language !== other.language];
  if (!(one.telling || other.telling) || !(one.changed || other.changed)) return 0;
  if (!areWhole && !areForeign) return 0;
  const signs = [areWhole, areForeign, one.telling && other.telling, one.literal && other.literal];
  const isRemoved = one.removed !== other.removed && (one.removed ? one : other).telling;
  return 2 ** signs.filter(Boolean).length * (isRemoved && areWhole ? REMOVED_TERM_FACTOR : 1);
}
