import type { FileDiff } from "@revtrace/core";
import { isTestPath, listSideLines } from "@revtrace/core/internal";
import { findCallers, MOST_BROKEN_CALLERS, MOST_CALLERS } from "./callers.ts";
import type { ChangedUse, FileChange } from "./change.ts";
import { offerEnclosing, offerNearby } from "./enclosing.ts";
import type { Finder } from "./mentions.ts";
import { countLines } from "./outline.ts";
import { findOverridden, findOverrides } from "./overrides.ts";
import { findUsedDefinitions, type PlacedDefinition } from "./related.ts";
import type { Offer } from "./selection.ts";

/** A longer definition is shown by its signature. */
const MOST_LINES = { function: 30, type: 15, value: 8 } as const;
const MOST_TESTS = 1;
/**
 * How much of the budget may be gone once these are taken. The changed functions leave room for
 * what they call, a test needs little, and extras are not worth a full budget.
 */
const Share = { ownFunctions: 0.65, testFile: 0.2, extras: 0.6 } as const;

/** Everything worth showing beside a file's diff, the most useful first. */
export async function listOffers(
  file: FileDiff,
  change: FileChange,
  finder: Finder,
): Promise<Offer[]> {
  const { after } = change;
  if (!after && file.change !== "deleted") {
    return offerNearby(file, (await finder.codebase.text(file.path)) ?? "");
  }
  const enclosing = after && offerEnclosing(file, after);
  const { signatures = [], functions = [], closest = [], types = [] } = enclosing ?? {};
  const used = await offerUsed(change, finder);
  const callers = await offerCallers(file, change, finder);
  if (isTestPath(file.path)) {
    const tested = used.signatures.filter(({ path }) => !isTestPath(path));
    return upTo(Share.testFile, [...signatures, ...callers.broken, ...functions, ...tested]);
  }
  const relatives = await offerRelatives(change, finder);
  return [
    ...signatures,
    ...callers.broken.slice(0, MOST_CALLERS),
    ...upTo(Share.ownFunctions, [...closest, ...functions]),
    ...used.signatures,
    ...relatives.map(signatureOf),
    ...used.bodies,
    ...relatives.flatMap(bodyOf),
    ...callers.broken,
    ...callers.first,
    ...functions,
    ...upTo(Share.extras, [...callers.second, ...types, ...used.extras, ...callers.tests]),
  ];
}

/** The lines of the new side that the diff itself shows. */
export function shownLines({ hunks }: FileDiff): Set<number> {
  return new Set(hunks.flatMap((hunk) => listSideLines(hunk, "new").map(({ number }) => number)));
}

function upTo(share: number, offers: Offer[]): Offer[] {
  return offers.map((offer) => ({ ...offer, share }));
}

type Related = PlacedDefinition & { hunk: number };

/** What the changed lines call or read. A type or a field that they merely name is an extra. */
async function offerUsed(
  { uses, after }: FileChange,
  finder: Finder,
): Promise<Record<"signatures" | "bodies" | "extras", Offer[]>> {
  const used: (Related & ChangedUse)[] = [];
  for (const use of uses.filter((it) => !it.kept || isCallOrConstant(it.use))) {
    for (const found of await findUsedDefinitions(use, after, finder)) {
      used.push({ ...found, ...use });
    }
  }
  // What the change starts or stops using comes before what it keeps.
  used.sort((a, b) => Number(a.kept) - Number(b.kept));
  const isDeciding = ({ definition: { kind, member }, use }: (typeof used)[number]): boolean =>
    isCallOrConstant(use) || kind === "function" || (kind === "value" && !member);
  const deciding = used.filter(isDeciding);
  return {
    signatures: deciding.map(signatureOf),
    bodies: deciding.filter(({ kept }) => !kept).flatMap(bodyOf),
    extras: used.flatMap(bodyOf),
  };
}

function isCallOrConstant({ name, called, inImport }: ChangedUse["use"]): boolean {
  return called || (!inImport && /^[A-Z][A-Z\d_]+$/.test(name));
}

/** The methods that the changed ones override, and those that override them. */
async function offerRelatives({ methods }: FileChange, finder: Finder): Promise<Related[]> {
  const related: Related[] = [];
  for (const method of methods) {
    const found = [
      ...(await findOverridden(method, finder)),
      ...(await findOverrides(method, finder)),
    ];
    related.push(...found.map((it) => ({ ...it, hunk: method.hunk })));
  }
  return related;
}

/** `broken` are the callers of what was removed or has a new signature. */
async function offerCallers(
  file: FileDiff,
  { definitions, after }: FileChange,
  finder: Finder,
): Promise<Record<"broken" | "first" | "second" | "tests", Offer[]>> {
  const shown = shownLines(file);
  const callers: (Offer & { breaking: boolean; turn: number })[] = [];
  const tests: Offer[] = [];
  for (const changed of definitions) {
    const { hunk, breaking } = changed;
    if (!breaking && isTestPath(file.path)) continue;
    const found = (await findCallers(changed, after, finder))
      .filter(({ path, line }) => path !== file.path || !shown.has(line))
      .map((caller) => ({ ...caller, role: "caller" as const, hunk }));
    const inProduct = found.filter(({ isTest }) => !isTest || isTestPath(file.path));
    callers.push(...inProduct.map((caller, turn) => ({ ...caller, breaking, turn })));
    tests.push(...found.filter(({ isTest }) => isTest).slice(0, MOST_TESTS));
  }
  callers.sort((a, b) => a.turn - b.turn);
  return {
    broken: callers.filter(({ breaking, turn }) => breaking && turn < MOST_BROKEN_CALLERS),
    first: callers.filter(({ turn }) => turn === 0),
    second: callers.filter(({ turn }) => turn < MOST_CALLERS),
    tests,
  };
}

function signatureOf({ path, hunk, definition }: Related): Offer {
  return { role: "definition", path, hunk, from: definition.line, to: definition.signatureEnd };
}

function bodyOf({ path, hunk, definition }: Related): Offer[] {
  return countLines(definition) > MOST_LINES[definition.kind]
    ? []
    : [{ role: "definition", path, hunk, from: definition.start, to: definition.end }];
}
