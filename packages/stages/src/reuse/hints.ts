import type { ReviewState } from "@revtrace/core";
import type { Unit } from "@revtrace/core/internal";
import { listLines } from "@revtrace/core/internal";
import { type Change, type Decision, findLockfileDoubt, signatureOf } from "@revtrace/etrace-cache";
import { isManifest, isManifestForLockfile } from "../change/manifests.ts";
import { isMention, isPureRename } from "../change/moves/moves.ts";
import { hashJson } from "../shared/digest.ts";
import { listBothPaths, type Rules } from "../shared/rules.ts";
import type { FileMaterial } from "../units/material.ts";
import type { Cache } from "./cache.ts";
import { NEVER_REVIEWED, type Reusable } from "./reuse.ts";

type Materials = ReadonlyMap<string, FileMaterial>;

/** A unit as the store compares it with others, or why it can't be compared. */
export function toComparableChange(
  unit: Unit,
  state: ReviewState,
  materials: Materials,
  cache: Cache,
): (Change & { reviewer: string }) | string {
  const ofUnit = unit.parts.flatMap(({ path }) => materials.get(path) ?? []);
  const isWhole = ({ file }: FileMaterial, at: number): boolean =>
    unit.parts[at]?.from === 0 && unit.parts[at].to === listLines(file).length;
  // A hint compares patches, but the review of a move, a notebook or data depends on more than its
  // patch.
  const restsOnMore = ({ file, shown, snippets }: FileMaterial): boolean =>
    shown !== file || isPureRename(file) || snippets.some(isMention);
  if (ofUnit.some(restsOnMore))
    return "Its unit holds a move, a notebook or data, so it gets no hint.";
  if (!ofUnit.every(isWhole)) return "It is too large for one prompt, so it gets no hint.";
  // The state holds only the masked text, in which two different secrets look the same.
  if (state.unmaskedDigests.some(({ path }) => unit.parts.some((part) => part.path === path))) {
    return "Its unit holds a secret, so it gets no hint.";
  }
  const rules = [...new Set(ofUnit.flatMap((material) => material.rules.map(({ text }) => text)))];
  return {
    prSignature: ofUnit.map(({ file }) => signatureOf(file)),
    title: state.title,
    description: state.description,
    repository: cache.repository,
    reviewer: hashJson([cache.fingerprint, rules.sort(), state.checkFailures]),
  };
}

export async function findHint(
  unit: Unit,
  state: ReviewState,
  materials: Materials,
  refusals: Reusable["refusals"],
  { cache, rules, unparsed }: { cache: Cache; rules: Rules; unparsed: ReadonlySet<string> },
): Promise<Decision> {
  const paths = unit.parts
    .flatMap(({ path }) => materials.get(path) ?? [])
    .flatMap(({ file }) => listBothPaths(file));
  if (paths.some(rules.isSensitive))
    return noHint("Its unit holds a sensitive path, so it gets no hint.");
  if (unit.parts.some(({ path }) => unparsed.has(path)))
    return noHint("The change is large, so no similar review was looked for.");
  const change = toComparableChange(unit, state, materials, cache);
  if (typeof change === "string") return noHint(change);
  // An identical patch only gets here when its context changed, so it needs a real review.
  const decision = await cache.store.recall({ ...change, mode: cache.mode, identical: "review" });
  const doubt = decision.past.length > 0 && findShortcutDoubt(unit, state, refusals);
  return doubt ? { ...toPatternHint(decision), why: doubt } : decision;
}

/** Why the unit needs a full review, for the reasons that the store can't see in its patches. */
function findShortcutDoubt(
  { parts, excerpts = [] }: Unit,
  { analyzerFindings, files }: ReviewState,
  refusals: Reusable["refusals"],
): string | undefined {
  // The file was reviewed before and something changed, but that review may not be among the hints.
  if (parts.some(({ path }) => refusals.get(path) !== NEVER_REVIEWED))
    return "A reopened file gets a full review.";
  if (excerpts[0]) return `It shares names or values with ${excerpts[0].path}.`;
  const manifests = parts.filter(({ path }) => isManifest(path));
  const isItsLockfile = (file: { path: string }): boolean =>
    manifests.some(({ path }) => isManifestForLockfile(path, file.path));
  const flagged = analyzerFindings.find(isItsLockfile);
  if (flagged) return `There is a finding on its lockfile, ${flagged.path}.`;
  for (const lockfile of files.filter(isItsLockfile)) {
    const doubt = findLockfileDoubt(lockfile);
    if (doubt) return `Its lockfile, ${lockfile.path}, holds more than bumps: ${doubt}.`;
  }
  return undefined;
}

function noHint(why: string): Decision {
  return { tier: "miss", similarity: null, residual: null, why, past: [], patterns: [] };
}

/** For a full review, which is told of past bug patterns and never that something like it was fine. */
export function toPatternHint(hint: Decision): Decision {
  return { ...hint, tier: "pattern", past: [] };
}
